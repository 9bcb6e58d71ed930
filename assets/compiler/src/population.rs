//! Sorts things into those that the files hold and those that the host brings to life.

use content::{Content, Gate, Object, Role};
use glam::Vec3;
use toml::Spanned;
use types::{DataId, Position};

use crate::{
    context::{CompileContext, What},
    error::Result,
    source::{Compass, Index, Kind, PLAYER, Thing, Written, schema::World},
};

const MAX_THINGS: usize = 200_000;
/// Keeps the top of a gate's base clear of the ground that it is sunk in.
const GATE_LIFT: f32 = 0.05;

/// One copy of a thing.
#[derive(Clone, Copy)]
pub(crate) struct Placed<'s> {
    pub thing: Written<'s, Spanned<Thing>>,
    pub position: Position,
}

pub(crate) struct Population<'s> {
    pub placed: Vec<Placed<'s>>,
    count: usize,
    objects: Vec<Object>,
    gates: Vec<Gate>,
    places: Index<Position>,
    /// Portals wait until every place is known.
    portals: Vec<(Object, &'s str, Written<'s, Spanned<Thing>>)>,
}

impl<'s> Population<'s> {
    pub(crate) fn new() -> Self {
        let places = Index::of("place");
        Self {
            placed: Vec::new(),
            count: 0,
            objects: Vec::new(),
            gates: Vec::new(),
            places,
            portals: Vec::new(),
        }
    }

    /// Returns a model if the thing is scenery, for the caller to put in the files.
    pub(crate) fn add(
        &mut self,
        what: What<'s>,
        position: Position,
        context: &CompileContext,
    ) -> Result<Option<DataId>> {
        let object = |name: &str, look, role| Object {
            id: None,
            name: name.to_owned(),
            position,
            look,
            role,
        };
        self.count += 1;
        let thing = match what {
            What::Fixture(model) => return Ok(Some(model)),
            What::Door => {
                self.objects.push(object("Door", context.stock_model("door"), Role::Door));
                return Ok(None);
            }
            What::Thing(thing) => thing,
        };
        thing.limit("things in a world", self.count, MAX_THINGS)?;
        self.placed.push(Placed { thing, position });
        match &thing.item.get_ref().kind {
            Kind::Model { model } => return Ok(Some(context.model(model, thing)?.setup)),
            Kind::Building { .. } => return Err(thing.mistake("only a site can hold a building")),
            Kind::Place { name } => self.places.add(name, thing, position)?,
            Kind::Gate { name } => {
                self.gates.push(gate(name, position).map_err(|cause| thing.mistake(cause))?)
            }
            Kind::Sign { model, name, text } => {
                self.objects.push(object(
                    name,
                    context.model(model, thing)?,
                    Role::Prop { text: text.clone() },
                ));
            }
            Kind::Person { outfit, name, says, roam } => {
                let greetings = says.iter().map(|line| greeting(line)).collect();
                let role = Role::townsperson(greetings, *roam);
                self.objects.push(object(name, context.outfit(outfit, thing)?, role));
            }
            Kind::Animal { model, name, roam } => {
                self.objects.push(object(
                    name,
                    context.model(model, thing)?,
                    Role::Animal { roam: *roam },
                ));
            }
            Kind::Lifestone { name } => {
                self.objects.push(object(name, context.stock_model("lifestone"), Role::Lifestone));
            }
            Kind::Portal { to, name } => {
                let role = Role::Portal { destination: position };
                self.portals.push((object(name, context.stock_model("portal"), role), to, thing));
            }
        }
        Ok(None)
    }

    pub(crate) fn into_content(
        mut self,
        world: Written<World>,
        context: &CompileContext,
    ) -> Result<Content> {
        for (portal, to, thing) in self.portals {
            let role = Role::Portal { destination: *self.places.find(to, thing)? };
            self.objects.push(Object { role, ..portal });
        }
        let stock = Content::default();
        Ok(Content {
            id: world.id.clone(),
            name: world.name.get_ref().clone(),
            welcome: world.welcome.clone().map_or(stock.welcome, Spanned::into_inner),
            start: Some(*self.places.named(world.part(|world| &world.start))?),
            first_day_fraction: world.time.map_or(stock.first_day_fraction, |time| time.0.fract()),
            places: self.places.into_entries(),
            player_looks: context.art.player_looks(),
            objects: self.objects,
            gates: self.gates,
            gate_art: context.art.gate_art(),
            ..stock
        })
    }
}

/// With [`PLAYER`] in the letter case that the host looks for.
fn greeting(line: &str) -> String {
    let mut greeting = line.to_owned();
    for (at, _) in line.to_ascii_lowercase().match_indices(PLAYER) {
        greeting.replace_range(at..at + PLAYER.len(), PLAYER);
    }
    greeting
}

fn gate(name: &str, position: Position) -> Result<Gate, &'static str> {
    if position.cell.is_indoors() {
        return Err("a gate stands outdoors");
    }
    let mut facings = Compass::ALL.into_iter().map(Compass::heading);
    let facing = facings.find(|facing| facing.turn_to(position.heading()).abs() < 0.01);
    Ok(Gate {
        name: name.to_owned(),
        position: Position { point: position.point + Vec3::Z * GATE_LIFT, ..position },
        facing: facing.ok_or("a gate faces 0, 90, 180 or 270 degrees")?,
    })
}
