//! A level world with a ring of monsters for each crowd. Their blows are rolled and told, but do no damage.

use std::{fmt::Write, fs, path::Path};

use anyhow::Result;

use super::bot::{CROWD_SPACING, CROWDS_IN_A_ROW, place_of};

/// Near enough that all of them wake.
const RING: u32 = 10;
const MAX_COPIES: u16 = 200;
/// Where the players start, from the realm's north-west corner. Its edges slope into the sea.
const MARGIN: f32 = 500.0;

pub(crate) fn build(dir: &Path, crowds: u16, monsters: u16) -> Result<()> {
    let landblocks = |crowds: u16| {
        ((f32::from(crowds) * CROWD_SPACING + 2.0 * MARGIN) / types::LANDBLOCK_SIZE).ceil()
    };
    let (width, height) =
        (landblocks(crowds.min(CROWDS_IN_A_ROW - 1)), landblocks(crowds / CROWDS_IN_A_ROW));
    let mut source = format!(
        "version = 1\nworld = {{ name = 'Battlefield', start = 'start' }}\n\
         realm = [{{ name = 'overworld', corner = [20, 20], size = [{width}, {height}], height = 10, cover = 'bare' }}]\n\
         monster = [{{ name = 'Foe', like = 'Wolf', health = 6, defence = 20, damage = 0 }}]\n\
         [[site]]\nname = 'field'\nradius = 0\nat = [{MARGIN}, {}]\nthings = [{{ place = 'start' }},\n",
        height * types::LANDBLOCK_SIZE - MARGIN,
    );
    for crowd in 0..crowds {
        let (at, mut left) =
            (place_of(crowd + 1), monsters / crowds + u16::from(crowd < monsters % crowds));
        while left > 0 {
            let count = left.min(MAX_COPIES);
            writeln!(
                source,
                "{{ monster = 'Foe', at = [{}, {}], count = {count}, ring = {RING}, respawn = 5 }},",
                at.x, at.y
            )?;
            left -= count;
        }
    }
    fs::create_dir_all(dir)?;
    fs::write(dir.join("world.toml"), source + "]")?;
    compiler::build(&compiler::Source::load(dir)?, dir, &mut |_, _| {})?;
    Ok(())
}
