//! Clothes and armour. Each piece takes the place of one of the figure's parts.

use glam::{Affine3A, vec3};

use super::{
    Wearer,
    body::{ANKLE_HEIGHT, ARMS, CHEST, FEET, FOREARMS, HAIR, HAT, HIPS, JOINTS, SHINS, THIGHS},
};
use crate::{
    art::{dye::Dye, finishes::Finishes, rig::Pose},
    mesh::{Material, Mesh, Point, Slice, mesh},
};

const ORIGIN: Point = [0.0; 3];

/// A garment's name, its usual colour, and its pieces.
pub(in crate::art) struct Pattern(pub &'static str, pub Dye, pub fn(Finishes) -> Pieces);

pub(in crate::art) const ALL: &[Pattern] = &[
    Pattern("cap", Dye::Green, cap),
    Pattern("wide_hat", Dye::Tan, wide_hat),
    Pattern("hood", Dye::Teal, hood),
    Pattern("shirt", Dye::White, shirt),
    Pattern("tunic", Dye::Blue, tunic),
    Pattern("doublet", Dye::Red, doublet),
    Pattern("trousers", Dye::Grey, trousers),
    Pattern("breeches", Dye::Green, breeches),
    Pattern("skirt", Dye::Purple, skirt),
    Pattern("shoes", Dye::Tan, shoes),
    Pattern("boots", Dye::Brown, boots),
    Pattern("jerkin", Dye::Brown, jerkin),
    Pattern("mail_shirt", Dye::Iron, mail_shirt),
    Pattern("breastplate", Dye::Steel, breastplate),
    Pattern("helm", Dye::Iron, helm),
    Pattern("gauntlets", Dye::Iron, gauntlets),
    Pattern("greaves", Dye::Iron, greaves),
];

/// Meshes, each with the part that it replaces.
#[derive(Default)]
pub(in crate::art) struct Pieces(Vec<(usize, Mesh)>);

impl Pieces {
    fn with(mut self, part: usize, piece: &Mesh) -> Self {
        self.0.push((part, piece.clone()));
        self
    }

    fn both(self, [left, right]: [usize; 2], piece: &Mesh) -> Self {
        self.with(left, piece).with(right, piece)
    }

    fn covers(&self, part: usize) -> bool {
        self.0.iter().any(|&(covered, _)| covered == part)
    }

    /// Hats and shoes keep their shape when they are put down.
    pub(in crate::art) fn lies_flat(&self) -> bool {
        ![HAT, HAIR, FEET[0]].into_iter().any(|part| self.covers(part))
    }

    /// The garment with nobody in it, at the height at which it is worn.
    pub(in crate::art) fn assembled(&self) -> Mesh {
        let has_body = self.covers(CHEST);
        let spread = if has_body { 0.3 } else { 0.0 };
        let pose = Pose::rest(&JOINTS).turn(ARMS[0], [0.0, spread, 0.0]);
        let frames = pose.turn(ARMS[1], [0.0, -spread, 0.0]).frames(&JOINTS);
        let mut whole = mesh();
        for (part, piece) in &self.0 {
            let mut frame = frames[*part];
            if FOREARMS.contains(part) && !has_body {
                frame.origin.x *= 0.4;
            }
            whole.append(
                piece,
                Affine3A::from_rotation_translation(frame.orientation, frame.origin),
            );
        }
        whole
    }

    pub(in crate::art) fn folded(&self) -> Mesh {
        let depth = if self.covers(CHEST) || self.covers(HIPS) { 0.35 } else { 1.0 };
        mesh().append(&self.assembled(), Affine3A::from_scale(vec3(1.0, depth, 1.0))).clone()
    }

    /// The parts of a body that wears it. A sleeve's part includes the hand.
    pub(in crate::art) fn on(mut self, wearer: &Wearer) -> Vec<(usize, Mesh)> {
        for (_, sleeve) in self.0.iter_mut().filter(|(part, _)| FOREARMS.contains(part)) {
            sleeve.put(&wearer.hand, ORIGIN);
        }
        self.0
    }
}

fn lofted(material: Material, slices: &[Slice]) -> Mesh {
    mesh().loft(material, 8, slices).clone()
}

/// A sleeve or a leg, through rings of `(z, radius)`.
fn tube(material: Material, rings: &[(f32, f32)]) -> Mesh {
    let slices: Vec<_> = rings.iter().map(|&(z, radius)| [z, radius, radius, 0.0]).collect();
    mesh().loft(material, 6, &slices).clone()
}

/// The trunk from waist to neck, so much looser than the skin.
fn trunk(material: Material, ease: f32) -> Mesh {
    let ribs = [
        [0.0, 0.16, 0.112, 0.0],
        [0.27, 0.205, 0.138, 0.008],
        [0.4, 0.215, 0.112, 0.0],
        [0.455, 0.085, 0.07, -0.005],
    ];
    lofted(material, &ribs.map(|[z, width, depth, y]| [z, width + ease, depth + ease, y]))
}

fn collar(material: Material) -> Mesh {
    lofted(material, &[[0.43, 0.115, 0.1, 0.004], [0.485, 0.08, 0.076, -0.004]])
}

/// A belt over skirts that hang from the chest's part, down to `hem`.
fn tails(with: Finishes, material: Material, hem: f32) -> Mesh {
    let flare = [[hem, 0.24, 0.19, 0.0], [-0.1, 0.21, 0.155, 0.0], [0.0, 0.18, 0.132, 0.0]];
    let mut tails = lofted(material, &flare);
    tails
        .loft(with.dark, 8, &[[hem - 0.03, 0.245, 0.195, 0.0], flare[0]])
        .loft(with.leather, 8, &[[-0.035, 0.196, 0.146, 0.0], [0.04, 0.186, 0.138, 0.0]])
        .block(with.brass, [0.0, 0.132, -0.03], [0.06, 0.02, 0.065]);
    tails
}

/// Studs down the middle of the chest.
fn buttons(material: Material, ease: f32) -> Mesh {
    let mut row = mesh();
    for (z, y) in [(0.08, 0.113), (0.16, 0.123), (0.24, 0.133), (0.33, 0.118)] {
        row.block(material, [0.0, y + ease, z], [0.028, 0.016, 0.028]);
    }
    row
}

fn sleeve(material: Material) -> Mesh {
    tube(material, &[(-0.31, 0.054), (-0.03, 0.074), (0.047, 0.042)])
}

fn cuffed(with: Finishes, cuff: Material) -> Mesh {
    let mut forearm = tube(with.main, &[(-0.19, 0.044), (-0.1, 0.054), (0.025, 0.054)]);
    forearm.put(&tube(cuff, &[(-0.235, 0.043), (-0.185, 0.05)]), ORIGIN);
    forearm
}

fn cap(with: Finishes) -> Pieces {
    let crown = [[0.25, 0.15, 0.16, 0.0], [0.31, 0.13, 0.15, -0.01], [0.345, 0.05, 0.08, -0.03]];
    let feather =
        [[0.13, 0.04, 0.24], [0.17, -0.06, 0.36], [0.17, -0.17, 0.43], [0.15, -0.11, 0.3]];
    let mut cap = lofted(with.main, &crown);
    cap.loft(with.dark, 8, &[[0.215, 0.128, 0.14, 0.002], crown[0]])
        .sheet(with.red, &feather[..3])
        .sheet(with.red, &[feather[0], feather[2], feather[3]]);
    Pieces::default().with(HAT, &cap)
}

fn wide_hat(with: Finishes) -> Pieces {
    let profile = [(0.0, 0.235), (0.26, 0.205), (0.14, 0.25), (0.115, 0.36), (0.0, 0.37)];
    let mut hat = mesh();
    hat.turned(with.main, ORIGIN, 10, &profile).turned(
        with.leather,
        ORIGIN,
        10,
        &[(0.146, 0.246), (0.136, 0.29)],
    );
    Pieces::default().with(HAT, &hat)
}

/// Covers the sides and back of the head, in the place of the hair.
fn coif(material: Material) -> Mesh {
    lofted(
        material,
        &[[0.0, 0.125, 0.085, -0.045], [0.1, 0.128, 0.098, -0.034], [0.22, 0.124, 0.105, -0.025]],
    )
}

fn hood(with: Finishes) -> Pieces {
    let peak =
        [[0.212, 0.132, 0.148, 0.004], [0.29, 0.112, 0.13, -0.005], [0.35, 0.02, 0.03, -0.09]];
    let mut hood = lofted(with.main, &peak);
    hood.put(&coif(with.dark), ORIGIN).loft(
        with.main,
        8,
        &[[-0.11, 0.225, 0.165, 0.0], [-0.04, 0.19, 0.135, -0.005], [0.025, 0.1, 0.09, -0.01]],
    );
    Pieces::default().with(HAIR, &hood)
}

fn shirt(with: Finishes) -> Pieces {
    let mut body = trunk(with.main, 0.002);
    body.put(&collar(with.dark), ORIGIN).put(&buttons(with.leather, 0.0), ORIGIN);
    let pieces = Pieces::default().with(CHEST, &body).both(ARMS, &sleeve(with.main));
    pieces.both(FOREARMS, &cuffed(with, with.dark))
}

fn tunic(with: Finishes) -> Pieces {
    let mut body = trunk(with.main, 0.004);
    body.put(&collar(with.brass), ORIGIN).put(&tails(with, with.main, -0.26), ORIGIN);
    let mut arm = sleeve(with.main);
    arm.put(&tube(with.dark, &[(-0.32, 0.062), (-0.27, 0.063)]), ORIGIN);
    Pieces::default().with(CHEST, &body).both(ARMS, &arm)
}

fn doublet(with: Finishes) -> Pieces {
    let mut body = trunk(with.main, 0.008);
    body.put(&collar(with.linen), ORIGIN).put(&buttons(with.brass, 0.008), ORIGIN).loft(
        with.dark,
        8,
        &[[-0.1, 0.215, 0.16, 0.0], [0.03, 0.178, 0.13, 0.0]],
    );
    let mut arm = sleeve(with.main);
    arm.put(&tube(with.dark, &[(-0.14, 0.07), (-0.05, 0.102), (0.06, 0.055)]), ORIGIN);
    Pieces::default().with(CHEST, &body).both(ARMS, &arm).both(FOREARMS, &cuffed(with, with.linen))
}

/// The hips, from a belt down to `lowest`.
fn waist(with: Finishes, lowest: Slice) -> Mesh {
    let mut hips =
        lofted(with.main, &[lowest, [0.0, 0.188, 0.128, 0.0], [0.08, 0.165, 0.115, 0.0]]);
    hips.loft(with.leather, 8, &[[0.06, 0.174, 0.124, 0.0], [0.12, 0.17, 0.122, 0.0]]).block(
        with.brass,
        [0.0, 0.115, 0.062],
        [0.055, 0.014, 0.055],
    );
    hips
}

const SEAT: Slice = [-0.11, 0.185, 0.105, 0.0];

fn trousers(with: Finishes) -> Pieces {
    let thigh = tube(with.main, &[(-0.46, 0.068), (-0.1, 0.096), (0.02, 0.085)]);
    let mut shin = tube(with.main, &[(-0.37, 0.06), (-0.12, 0.068), (0.03, 0.068)]);
    shin.put(&tube(with.dark, &[(-0.42, 0.064), (-0.37, 0.066)]), ORIGIN);
    Pieces::default().with(HIPS, &waist(with, SEAT)).both(THIGHS, &thigh).both(SHINS, &shin)
}

fn breeches(with: Finishes) -> Pieces {
    let thigh = tube(with.main, &[(-0.46, 0.07), (-0.3, 0.108), (-0.08, 0.104), (0.02, 0.085)]);
    let mut shin = tube(with.linen, &[(-0.43, 0.045), (-0.15, 0.062), (-0.05, 0.058)]);
    shin.put(&tube(with.dark, &[(-0.07, 0.066), (0.03, 0.07)]), ORIGIN);
    Pieces::default().with(HIPS, &waist(with, SEAT)).both(THIGHS, &thigh).both(SHINS, &shin)
}

/// The thighs are draped, so that a knee that shows through it has its colour.
fn skirt(with: Finishes) -> Pieces {
    let hem = [-0.64, 0.305, 0.29, 0.0];
    let mut skirt = waist(with, hem);
    skirt.loft(with.dark, 8, &[[-0.7, 0.32, 0.305, 0.0], hem]);
    let thigh = tube(with.main, &[(-0.6, 0.125), (0.02, 0.085)]);
    Pieces::default().with(HIPS, &skirt).both(THIGHS, &thigh)
}

fn shoe(with: Finishes) -> Mesh {
    let sole = [[-ANKLE_HEIGHT, 0.068, 0.155, 0.05], [-0.07, 0.068, 0.155, 0.05]];
    let upper =
        [[-0.07, 0.064, 0.148, 0.05], [-0.035, 0.062, 0.135, 0.046], [0.025, 0.054, 0.064, 0.0]];
    mesh().loft(with.leather, 6, &sole).loft(with.main, 6, &upper).clone()
}

fn shoes(with: Finishes) -> Pieces {
    let mut shoe = shoe(with);
    shoe.block(with.brass, [0.0, 0.1, -0.022], [0.05, 0.04, 0.02]);
    Pieces::default().both(FEET, &shoe)
}

fn boots(with: Finishes) -> Pieces {
    let mut leg = tube(with.main, &[(-0.43, 0.055), (-0.2, 0.07), (-0.06, 0.07)]);
    leg.put(&tube(with.dark, &[(-0.08, 0.078), (0.035, 0.086)]), ORIGIN);
    Pieces::default().both(SHINS, &leg).both(FEET, &shoe(with))
}

fn jerkin(with: Finishes) -> Pieces {
    let mut side = buttons(with.steel, 0.014);
    side.lump(with.dark, [0.15, 0.0, 0.415], [0.085, 0.11, 0.045], 5);
    let mut body = trunk(with.main, 0.014);
    body.put(&collar(with.dark), ORIGIN)
        .put(&tails(with, with.main, -0.15), ORIGIN)
        .pair(mesh().put(&side, [0.05, 0.0, 0.0]));
    Pieces::default().with(CHEST, &body)
}

fn mail_shirt(with: Finishes) -> Pieces {
    let mut body = trunk(with.mail, 0.012);
    body.put(&collar(with.leather), ORIGIN).put(&tails(with, with.mail, -0.28), ORIGIN);
    let arm = tube(with.mail, &[(-0.32, 0.064), (-0.03, 0.08), (0.052, 0.046)]);
    Pieces::default().with(CHEST, &body).both(ARMS, &arm)
}

fn breastplate(with: Finishes) -> Pieces {
    let mut body = trunk(with.main, 0.02);
    body.put(&collar(with.brass), [0.0, 0.0, 0.008])
        .put(&tails(with, with.main, -0.16), ORIGIN)
        .lump(with.brass, [0.0, 0.152, 0.27], [0.05, 0.02, 0.06], 4);
    let mut arm = sleeve(with.mail);
    arm.put(&tube(with.main, &[(-0.11, 0.098), (0.0, 0.104), (0.075, 0.05)]), ORIGIN)
        .put(&tube(with.brass, &[(-0.13, 0.1), (-0.105, 0.102)]), ORIGIN);
    Pieces::default().with(CHEST, &body).both(ARMS, &arm)
}

fn helm(with: Finishes) -> Pieces {
    let dome = [
        [0.215, 0.126, 0.138, 0.003],
        [0.29, 0.108, 0.118, 0.003],
        [0.345, 0.055, 0.06, 0.003],
        [0.375, 0.008, 0.008, 0.003],
    ];
    let cheek =
        [[0.122, 0.055, 0.21], [0.075, 0.118, 0.21], [0.088, 0.1, 0.07], [0.118, 0.05, 0.05]];
    let mut helm = lofted(with.main, &dome);
    helm.loft(with.brass, 8, &[[0.198, 0.132, 0.144, 0.003], [0.228, 0.131, 0.143, 0.003]])
        .block(with.main, [0.0, 0.134, 0.115], [0.026, 0.014, 0.1])
        .pair(
            mesh().sheet(with.main, &cheek[..3]).sheet(with.main, &[cheek[0], cheek[2], cheek[3]]),
        )
        .put(&coif(with.mail), ORIGIN)
        .lump(with.red, [0.0, -0.035, 0.4], [0.022, 0.085, 0.05], 5);
    Pieces::default().with(HAIR, &helm)
}

fn gauntlets(with: Finishes) -> Pieces {
    let fist =
        [[-0.36, 0.03, 0.042, 0.005], [-0.29, 0.044, 0.064, 0.005], [-0.21, 0.038, 0.044, 0.0]];
    let mut glove = tube(with.main, &[(-0.22, 0.046), (-0.05, 0.07)]);
    glove
        .put(&tube(with.brass, &[(-0.055, 0.073), (-0.03, 0.076)]), ORIGIN)
        .put(&tube(with.leather, &[(-0.03, 0.055), (0.025, 0.056)]), ORIGIN)
        .loft(with.dark, 6, &fist)
        .pole(with.dark, [[0.0, 0.04, -0.24], [0.0, 0.085, -0.3]], [0.022, 0.012], 4);
    Pieces::default().both(FOREARMS, &glove)
}

fn greaves(with: Finishes) -> Pieces {
    let mut thigh = tube(with.mail, &[(-0.46, 0.07), (-0.1, 0.098), (0.02, 0.088)]);
    thigh.loft(with.main, 6, &[[-0.38, 0.076, 0.07, 0.016], [-0.1, 0.1, 0.09, 0.018]]).lump(
        with.brass,
        [0.0, 0.06, -0.42],
        [0.06, 0.04, 0.06],
        5,
    );
    let shin = tube(with.main, &[(-0.42, 0.058), (-0.14, 0.074), (0.03, 0.07)]);
    Pieces::default().both(THIGHS, &thigh).both(SHINS, &shin)
}
