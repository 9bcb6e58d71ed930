//! Sorts things into those that the files hold and those that the host brings to life.

use std::collections::BTreeMap;

use content::{
    Chest, Content, Gate, GateTerms, Haven, Lock, LooseItem, Object, Role, Spawn,
    story::LaterGreetings,
};
use glam::Vec3;
use toml::Spanned;
use types::{
    DataId, Position,
    places::{Landmark, LandmarkKind},
};

use crate::{
    context::{CompileContext, What},
    error::Result,
    goods,
    source::{Compass, Index, Kind, Thing, Written, key_of, schema::World, with_player},
};

const MAX_THINGS: usize = 200_000;
/// Keeps the top of a gate's base clear of the ground that it is sunk in.
const GATE_LIFT: f32 = 0.05;

const LOCK_DIFFICULTY: u32 = 100;
/// A landmark is found from this many metres, or from its site's edge.
const FINDING_DISTANCE: f32 = 30.0;
/// A host looks through them as each player walks.
const MAX_LANDMARKS: usize = 5000;

/// One copy of a thing.
#[derive(Clone, Copy)]
pub(crate) struct Placed<'s> {
    pub thing: Written<'s, Spanned<Thing>>,
    pub position: Position,
}

pub(crate) struct Population<'s> {
    pub placed: Vec<Placed<'s>>,
    pub havens: Vec<Haven>,
    count: usize,
    spawns: Vec<Spawn>,
    objects: Vec<Object>,
    gates: Vec<Gate>,
    chests: Vec<Chest>,
    loose_items: Vec<LooseItem>,
    places: Index<Position>,
    landmarks: Vec<Landmark>,
    /// Rings by the name of their pair, each with its place among the objects.
    rings: BTreeMap<String, Vec<(usize, WrittenThing<'s>)>>,
    /// Portals wait until every place is known.
    portals: Vec<(Object, &'s str, WrittenThing<'s>)>,
}

type WrittenThing<'s> = Written<'s, Spanned<Thing>>;

impl<'s> Population<'s> {
    pub(crate) fn new() -> Self {
        let places = Index::of("place");
        Self {
            placed: Vec::new(),
            havens: Vec::new(),
            count: 0,
            spawns: Vec::new(),
            objects: Vec::new(),
            gates: Vec::new(),
            chests: Vec::new(),
            loose_items: Vec::new(),
            places,
            landmarks: Vec::new(),
            rings: BTreeMap::new(),
            portals: Vec::new(),
        }
    }

    /// Only a dungeon itself is a landmark underground.
    pub(crate) fn add_landmark(
        &mut self,
        name: &str,
        kind: LandmarkKind,
        at: Position,
        radius: f32,
    ) {
        if (kind == LandmarkKind::Dungeon || !at.cell.is_indoors())
            && (self.landmarks.len() < MAX_LANDMARKS
                || !matches!(kind, LandmarkKind::Portal | LandmarkKind::Lifestone))
        {
            self.landmarks.push(Landmark {
                name: name.to_owned(),
                kind,
                at,
                radius: radius.max(FINDING_DISTANCE),
            });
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
        if thing.get_ref().storey.is_some() && !thing.get_ref().is_in_a_building {
            return Err(
                thing.mistake("`storey` is for the `things` of a building; elsewhere use `up`")
            );
        }
        self.placed.push(Placed { thing, position });
        match &thing.item.get_ref().kind {
            Kind::Model { model } => return Ok(Some(context.model(model, thing)?.setup)),
            Kind::Sound { name } => return Ok(Some(context.own.sounds.find(name, thing)?.source)),
            Kind::Building { .. } => return Err(thing.mistake("only a site can hold a building")),
            Kind::Place { name } => self.places.add(name, thing, position)?,
            Kind::Gate { name, terms } => {
                let terms = GateTerms {
                    is_hidden: terms.is_hidden,
                    crystal: terms
                        .crystal
                        .as_ref()
                        .map(|it| goods::find(&context.items, it, thing))
                        .transpose()?
                        .map(|it| it.0),
                    charge: terms
                        .charge
                        .as_ref()
                        .map(|it| goods::lot(&context.items, it, thing))
                        .transpose()?,
                    iris_code: terms.iris.clone(),
                };
                // Terms go by name. Plain gates could always share one.
                let plain = GateTerms::default();
                let mut namesakes = self.gates.iter().filter(|it| key_of(&it.name) == key_of(name));
                if namesakes.any(|it| terms != plain || it.terms != plain) {
                    return Err(thing.mistake(format!("there is already a gate named {name:?}")));
                }
                self.gates.push(gate(name, position, terms).map_err(|cause| thing.mistake(cause))?);
                self.add_landmark(name, LandmarkKind::Gate, position, 0.0);
            }
            Kind::Barrier { name, lock, is_secret } => {
                let look =
                    context.stock_model(if *is_secret { "secret_wall" } else { "portcullis" });
                self.objects.push(object(
                    name,
                    look,
                    Role::Barrier { lock: lock.as_deref().map(key_of) },
                ));
            }
            Kind::Lever { name } => {
                self.objects.push(object(name, context.stock_model("lever"), Role::Lever))
            }
            Kind::Rings { pair, name, lock } => {
                self.rings.entry(key_of(pair)).or_default().push((self.objects.len(), thing));
                let role = Role::Rings { destination: position, lock: lock.as_deref().map(key_of) };
                self.objects.push(object(name, context.stock_model("rings"), role));
                self.add_landmark(name, LandmarkKind::Portal, position, 0.0);
            }
            Kind::Sign { model, name, text } => {
                self.objects.push(object(
                    name,
                    context.model(model, thing)?,
                    Role::Prop { text: text.clone() },
                ));
            }
            Kind::Chest { name, holds, lock, refill } => {
                let chest = Chest {
                    name: name.clone(),
                    position,
                    look: context.stock_model("chest"),
                    contents: goods::lots(&context.items, thing.file.quote(holds))?,
                    lock: lock
                        .as_ref()
                        .map(|name| Lock { name: key_of(name), difficulty: LOCK_DIFFICULTY }),
                    refill_seconds: *refill,
                };
                chest.check(&context.items).map_err(|fault| thing.mistake(fault.to_string()))?;
                self.chests.push(chest);
            }
            Kind::Item { item, amount, refill } => {
                let (item, kind) = goods::find(&context.items, item, thing)?;
                let loose = LooseItem { item, count: *amount, position, refill_seconds: *refill };
                loose.check(kind).map_err(|fault| thing.mistake(fault.to_string()))?;
                self.loose_items.push(loose);
            }
            Kind::Person { outfit, name, says, roam, shop, gifts, later } => {
                let later = thing.file.quote(later).each(|it| it).map(|later| {
                    let says = later
                        .each(|it| &it.says)
                        .map(|line| Ok(with_player(&crate::tables::text(line)?)));
                    Ok(LaterGreetings {
                        after: context.flags.find(later.part(|it| &it.after))?,
                        says: says.collect::<Result<_>>()?,
                    })
                });
                let shop =
                    shop.as_ref().map(|it| goods::shop(thing.file.quote(it), &context.items));
                let gifts = gifts.iter().map(|it| goods::gift(thing.file.quote(it), context));
                let role = Role::Townsperson {
                    greetings: says.iter().map(|line| with_player(line)).collect(),
                    roam: *roam,
                    shop: shop.transpose()?,
                    gifts: gifts.collect::<Result<_>>()?,
                    later: later.collect::<Result<_>>()?,
                };
                self.objects.push(object(name, context.outfit(outfit, thing)?, role));
            }
            Kind::Animal { model, name, roam } => {
                self.objects.push(object(
                    name,
                    context.creature(model).map_or_else(|| context.model(model, thing), Ok)?,
                    Role::Animal { roam: *roam },
                ));
            }
            &Kind::Monster { ref name, respawn, ref ambush } => {
                if !context.monsters.contains_key(&key_of(name)) {
                    return Err(thing.unknown(
                        "monster",
                        name,
                        context.monsters.values().map(|it| &it.name),
                    ));
                }
                self.spawns.push(Spawn {
                    monster: key_of(name),
                    position,
                    respawn_seconds: respawn,
                    ambush: ambush.as_deref().map(key_of),
                });
            }
            Kind::Lifestone { name } => {
                self.objects.push(object(name, context.stock_model("lifestone"), Role::Lifestone));
                self.add_landmark(name, LandmarkKind::Lifestone, position, 0.0);
            }
            Kind::Portal { to, name } => {
                let role = Role::Portal { destination: position };
                self.portals.push((object(name, context.stock_model("portal"), role), to, thing));
                self.add_landmark(name, LandmarkKind::Portal, position, 0.0);
            }
        }
        Ok(None)
    }

    pub(crate) fn into_content(
        mut self,
        world: Written<World>,
        context: &CompileContext,
    ) -> Result<Content> {
        for (pair, rings) in self.rings {
            let [(one, _), (other, _)] = rings[..] else {
                return Err(rings[0].1.mistake(format!(
                    "rings come in pairs, and {} are named {pair:?}",
                    rings.len()
                )));
            };
            for (from, to) in [(one, other), (other, one)] {
                let twin = self.objects[to].position;
                if let Role::Rings { destination, .. } = &mut self.objects[from].role {
                    *destination = twin;
                }
            }
        }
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
            items: context.items.clone(),
            chests: self.chests,
            loose_items: self.loose_items,
            spells: context.spells.clone(),
            monsters: context.monsters.clone(),
            spawns: self.spawns,
            havens: self.havens,
            landmarks: self.landmarks,
            ..stock
        })
    }
}

fn gate(name: &str, position: Position, terms: GateTerms) -> Result<Gate, &'static str> {
    if position.cell.is_indoors() {
        return Err("a gate stands outdoors");
    }
    let mut facings = Compass::ALL.into_iter().map(Compass::heading);
    let facing = facings.find(|facing| facing.turn_to(position.heading()).abs() < 0.01);
    Ok(Gate {
        name: name.to_owned(),
        position: Position { point: position.point + Vec3::Z * GATE_LIFT, ..position },
        facing: facing.ok_or("a gate faces 0, 90, 180 or 270 degrees")?,
        terms,
    })
}
