//! Build mode: a ghost block follows the pointer, and outlines show what a frame still lacks.

mod aim;

use config::Action;
use egui::{Align2, Button, Color32, Painter, RichText, Stroke, Ui, Vec2};
use glam::Vec3;
use types::{
    Heading, Position,
    gate::{Block, BlockKind, Facing, GateAction, GateListing},
};
use world::snapshot::{Ghost, Viewpoint};

use self::aim::{Aim, Gap};
use crate::order::Order;
use crate::{
    pass::{Pass, project},
    theme::{AMBER, BLUE, GOLD, RED},
    widgets::{glass, note, pinned, plain},
};

/// How far from the player a block can be placed or broken, in metres.
const REACH: f32 = 12.0;
/// How far off an unfinished frame shows its outlines.
const HINT_DISTANCE: f32 = 25.0;
const FANFARE_HERTZ: [f32; 4] = [262.0, 330.0, 392.0, 523.0];
/// The camera tilts this many degrees in a pass, until the top of a new frame is this far below the screen's.
const TILT: f32 = 2.0;
const HEADROOM: f32 = 30.0;

#[derive(Clone, Copy, PartialEq)]
enum Tool {
    Place(BlockKind),
    Break,
    Camouflage,
}

const TOOLS: [(Action, Tool, &str); 6] = [
    (Action::BaseTool, Tool::Place(BlockKind::Base), "Base"),
    (Action::RingTool, Tool::Place(BlockKind::Ring), "Ring"),
    (Action::ChevronTool, Tool::Place(BlockKind::Chevron), "Chevron"),
    (Action::DhdTool, Tool::Place(BlockKind::Dhd), "DHD"),
    (Action::BreakTool, Tool::Break, "Break"),
    (Action::CamouflageTool, Tool::Camouflage, "Camouflage"),
];

pub(crate) struct Build {
    pub(crate) is_on: bool,
    tool: Tool,
    /// `None` takes a camouflage off.
    material: Option<String>,
    ghost: Option<Ghost>,
    /// The outlines that have been filled since the button went down, if it went down on one.
    stroke: Option<Vec<Position>>,
    /// Whether a frame was being built, as of the last pass.
    has_frame: bool,
}

impl Default for Build {
    fn default() -> Self {
        Self {
            is_on: false,
            tool: Tool::Place(BlockKind::Base),
            material: None,
            ghost: None,
            stroke: None,
            has_frame: false,
        }
    }
}

impl Build {
    pub(crate) fn ghost(&self) -> Option<Ghost> {
        self.ghost.filter(|_| self.is_on)
    }

    pub(crate) fn act(&mut self, action: Action) {
        let chosen = TOOLS.iter().find(|&&(key, ..)| self.is_on && key == action);
        self.tool = chosen.map_or(self.tool, |&(_, tool, _)| tool);
    }

    /// A fanfare, and the one thing that the gate still lacks.
    pub(crate) fn on_assembled(&mut self, orders: &mut Vec<Order>) {
        self.tool = Tool::Place(BlockKind::Dhd);
        orders.extend(FANFARE_HERTZ.map(|hertz| Order::Blip { hertz }));
    }

    pub(crate) fn show(&mut self, pass: &mut Pass, player: &Position, listing: &GateListing) {
        let gates = &pass.known.gates;
        let base = aim::nearest_base(gates, player);
        let base = base.filter(|base| player.distance_to(&base.at) < HINT_DISTANCE);
        let gaps = base.map(|base| aim::gaps(&base, gates)).unwrap_or_default();
        let undialled =
            aim::lacking_a_dhd(gates, player, HINT_DISTANCE).filter(|_| gaps.is_empty());
        self.toolbar(pass, &gaps, undialled.is_some(), &listing.materials);
        let Some(viewpoint) = pass.viewpoint else { return };
        self.keep_in_view(pass, &viewpoint, &gaps);
        let gaps = undialled.map_or(gaps, |wanted| vec![Gap { wanted, found: None }]);
        for gap in &gaps {
            outline(&pass.world_painter(), &viewpoint, &gap.wanted.at, stroke_for(gap));
        }

        let ray = pass.pointer.map(|pointer| viewpoint.ray(glam::vec2(pointer.x, pointer.y)));
        let Aim { block, empty, standing } = ray
            .map(|ray| aim::aim(&viewpoint.eye, ray, gates, &gaps, &pass.known.resident))
            .unwrap_or_default();
        let outlined = gaps
            .iter()
            .map(|gap| gap.wanted)
            .find(|it| Some(it.at) == empty && matches!(self.tool, Tool::Place(_)));
        let target = match self.tool {
            Tool::Place(BlockKind::Dhd) if outlined.is_none() => standing,
            // A base beside an unfinished frame is a slip, and would start another.
            Tool::Place(BlockKind::Base) if outlined.is_none() && !gaps.is_empty() => None,
            Tool::Place(_) => empty,
            Tool::Break | Tool::Camouflage => block,
        };
        self.ghost = target.map(|position| Ghost {
            position: Position::new(position.cell, position.point, Heading::NORTH),
            allowed: player.distance_to(&position) <= REACH,
        });
        self.on_pointer(pass, outlined, player);
    }

    /// An outline chooses its own block, and a drag from one fills each that it passes over.
    fn on_pointer(&mut self, pass: &mut Pass, outlined: Option<Block>, player: &Position) {
        if pass.clicked_world() {
            self.stroke = outlined.map(|_| Vec::new());
        }
        let action = match (self.ghost.filter(|it| it.allowed), outlined, &mut self.stroke) {
            (Some(_), Some(block), Some(filled)) if !filled.contains(&block.at) => {
                filled.push(block.at);
                Some(GateAction::Place(block))
            }
            (Some(ghost), None, _) if pass.clicked_world() => {
                Some(self.action_at(ghost.position, player))
            }
            _ => None,
        };
        action.into_iter().for_each(|it| pass.send(it));
        self.stroke.take_if(|_| !pass.egui.input(|input| input.pointer.primary_down()));
    }

    /// Looks up at a frame that has just been begun, until its top row shows. After that the view is the player's.
    fn keep_in_view(&mut self, pass: &mut Pass, viewpoint: &Viewpoint, gaps: &[Gap]) {
        let tops = gaps
            .iter()
            .filter_map(|gap| project(viewpoint, &gap.wanted.at.moved_by(Vec3::Z * 0.5)));
        let is_cut_off = tops.map(|it| it.y).reduce(f32::min).is_some_and(|top| top < HEADROOM);
        match is_cut_off && !self.has_frame {
            true => pass
                .orders
                .extend([Order::Look { yaw: 0.0, pitch: -TILT, steer: false }, Order::Zoom(-0.3)]),
            false => self.has_frame = !gaps.is_empty(),
        }
    }

    fn action_at(&self, at: Position, player: &Position) -> GateAction {
        match self.tool {
            Tool::Place(kind) => {
                let facing = Facing::nearest(Heading::towards(at.offset_to(player)));
                GateAction::Place(Block {
                    kind,
                    at: Position::new(at.cell, at.point, facing.heading()),
                })
            }
            Tool::Break => GateAction::Break { at },
            Tool::Camouflage => GateAction::Camouflage { at, material: self.material.clone() },
        }
    }

    fn toolbar(&mut self, pass: &Pass, gaps: &[Gap], lacks_dhd: bool, materials: &[String]) {
        pinned("build", Align2::RIGHT_BOTTOM, Vec2::ZERO).show(pass.egui, |ui| {
            glass().show(ui, |ui| {
                ui.set_width(560.0);
                ui.label(self.advice(gaps, lacks_dhd));
                if self.tool == Tool::Camouflage {
                    self.materials(ui, materials);
                }
                ui.horizontal(|ui| {
                    for (action, tool, label) in TOOLS {
                        let colour =
                            if let Tool::Place(kind) = tool { colour_of(kind) } else { GOLD };
                        let key = RichText::new(pass.known.key_for(action)).color(colour);
                        let button = Button::new((key, label)).selected(tool == self.tool);
                        if ui.add(button).accessible_name(label).clicked() {
                            self.tool = tool;
                        }
                    }
                });
                ui.label(note(format!("{} leaves build mode.", pass.known.key_for(Action::Build))));
            });
        });
    }

    fn materials(&mut self, ui: &mut Ui, materials: &[String]) {
        ui.horizontal_wrapped(|ui| {
            ui.selectable_value(&mut self.material, None, "none");
            for material in materials {
                ui.selectable_value(&mut self.material, Some(material.clone()), plain(material));
            }
        });
    }

    fn advice(&self, gaps: &[Gap], lacks_dhd: bool) -> String {
        let wrong = gaps.iter().find_map(|gap| Some((gap.found?, gap.wanted.kind)));
        match (self.tool, wrong) {
            (Tool::Camouflage, _) => "Choose a material, then click a gate's bottom row.".into(),
            (_, Some((found, wanted))) => {
                format!("The {found} outlined in red should be a {wanted}. Break it.")
            }
            (Tool::Break, _) => "Click a block to break it.".into(),
            _ if lacks_dhd => "The gate needs a dial device. Click the outline beside it.".into(),
            (Tool::Place(BlockKind::Dhd), _) if gaps.is_empty() => {
                "Click near a gate to give it a dial device.".into()
            }
            _ if gaps.is_empty() => {
                "A gate starts with a base, and will face you. Click to place one.".into()
            }
            _ => format!("Click the outlines, or drag across them. {} to go.", gaps.len()),
        }
    }
}

fn stroke_for(gap: &Gap) -> Stroke {
    Stroke::new(2.0, if gap.found.is_some() { RED } else { colour_of(gap.wanted.kind) })
}

fn colour_of(kind: BlockKind) -> Color32 {
    match kind {
        BlockKind::Ring => BLUE,
        BlockKind::Chevron => AMBER,
        BlockKind::Base | BlockKind::Dhd => GOLD,
    }
}

/// The twelve edges of a block, drawn a little small so that neighbours stay apart.
fn outline(painter: &Painter, viewpoint: &Viewpoint, centre: &Position, stroke: Stroke) {
    let axes = Vec3::AXES.map(|axis| axis * 0.44);
    for (along, [across, up]) in [(0, [1, 2]), (1, [2, 0]), (2, [0, 1])] {
        for (a, b) in [(-1.0, -1.0), (-1.0, 1.0), (1.0, -1.0), (1.0, 1.0)] {
            let middle = axes[across] * a + axes[up] * b;
            let end = |way: f32| project(viewpoint, &centre.moved_by(middle + axes[along] * way));
            if let (Some(from), Some(to)) = (end(-1.0), end(1.0)) {
                painter.line_segment([from, to], stroke);
            }
        }
    }
}
