//! Hair styles, and the townsfolk's hats. Each takes the place of the figure's hair.

use super::body::Cloth;
use crate::mesh::{Mesh, mesh};

pub(super) type Style = fn(&Cloth) -> Mesh;

pub(super) const MEN: [Style; 8] =
    [short, beard, long, ponytail, topknot, crest, shaven_with_beard, shaven];
pub(super) const WOMEN: [Style; 7] = [long, bob, ponytail, bun, braids, topknot, short];

pub(super) fn short(cloth: &Cloth) -> Mesh {
    let crown =
        [[0.212, 0.116, 0.128, 0.002], [0.275, 0.098, 0.112, 0.006], [0.305, 0.05, 0.06, 0.0]];
    let mut hair = mesh();
    hair.loft(cloth.hair, 8, &crown);
    hair.loft(cloth.hair, 8, &[[0.08, 0.08, 0.06, -0.045], [0.215, 0.117, 0.1, -0.028]]);
    hair
}

pub(super) fn long(cloth: &Cloth) -> Mesh {
    let fall =
        [[-0.08, 0.09, 0.035, -0.11], [0.06, 0.125, 0.075, -0.06], [0.215, 0.12, 0.1, -0.03]];
    let mut hair = short(cloth);
    hair.loft(cloth.hair, 8, &fall);
    hair
}

fn bob(cloth: &Cloth) -> Mesh {
    let fall =
        [[0.04, 0.125, 0.09, -0.035], [0.1, 0.142, 0.108, -0.025], [0.22, 0.121, 0.11, -0.014]];
    let mut hair = short(cloth);
    hair.loft(cloth.hair, 8, &fall);
    hair
}

fn ponytail(cloth: &Cloth) -> Mesh {
    let tail = [
        [-0.03, 0.008, 0.008, -0.16],
        [0.1, 0.04, 0.034, -0.175],
        [0.2, 0.036, 0.034, -0.165],
        [0.25, 0.02, 0.025, -0.12],
    ];
    let mut hair = short(cloth);
    hair.loft(cloth.hair, 6, &tail);
    hair
}

fn bun(cloth: &Cloth) -> Mesh {
    let mut hair = short(cloth);
    hair.lump(cloth.hair, [0.0, -0.145, 0.17], [0.065, 0.06, 0.065], 6);
    hair
}

fn braids(cloth: &Cloth) -> Mesh {
    let mut braid = mesh();
    for knot in 0..6_u8 {
        let (down, size) = (f32::from(knot), 0.032 - 0.002 * f32::from(knot));
        let centre = [0.108, -0.025 + 0.026 * down, 0.12 - 0.042 * down];
        braid.lump(cloth.hair, centre, [size, size, 0.036], 4);
    }
    let mut hair = short(cloth);
    hair.pair(&braid);
    hair
}

fn topknot(cloth: &Cloth) -> Mesh {
    let mut hair = short(cloth);
    hair.lump(cloth.hair, [0.0, -0.03, 0.325], [0.046, 0.046, 0.042], 5);
    hair
}

fn crest(cloth: &Cloth) -> Mesh {
    let ridge =
        [[0.15, 0.03, 0.06, -0.06], [0.26, 0.034, 0.125, -0.008], [0.33, 0.014, 0.1, -0.012]];
    let mut hair = mesh();
    hair.loft(cloth.hair, 8, &ridge);
    hair
}

fn shaven(_: &Cloth) -> Mesh {
    mesh()
}

/// It stops under the mouth, and goes on up the sides of the jaw.
fn shaven_with_beard(cloth: &Cloth) -> Mesh {
    let jaw = [
        [-0.035, 0.03, 0.02, 0.09],
        [0.025, 0.078, 0.064, 0.05],
        [0.06, 0.096, 0.084, 0.028],
        [0.125, 0.109, 0.06, 0.0],
    ];
    let mut beard = mesh();
    beard.loft(cloth.hair, 8, &jaw);
    beard
}

pub(super) fn beard(cloth: &Cloth) -> Mesh {
    let mut hair = short(cloth);
    hair.put(&shaven_with_beard(cloth), [0.0; 3]);
    hair
}

pub(super) fn straw_hat(cloth: &Cloth) -> Mesh {
    let mut hat = short(cloth);
    let profile = [(0.0, 0.24), (0.25, 0.215), (0.138, 0.265), (0.11, 0.34), (0.0, 0.35)];
    hat.turned(cloth.trim, [0.0; 3], 8, &profile);
    hat
}

pub(super) fn pointed_hat(cloth: &Cloth) -> Mesh {
    let mut hat = beard(cloth);
    hat.turned(cloth.tunic, [0.0; 3], 8, &[(0.0, 0.24), (0.21, 0.225), (0.14, 0.265), (0.0, 0.56)]);
    hat
}

pub(super) fn helmet(cloth: &Cloth) -> Mesh {
    let mut helmet = mesh();
    let profile = [(0.0, 0.21), (0.17, 0.195), (0.125, 0.225), (0.105, 0.295), (0.0, 0.35)];
    helmet.turned(cloth.trim, [0.0; 3], 8, &profile);
    helmet.loft(cloth.leather, 8, &[[0.04, 0.11, 0.08, -0.04], [0.215, 0.117, 0.1, -0.028]]);
    helmet
}
