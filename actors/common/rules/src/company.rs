//! How fellowships and allegiances share experience.

use types::Position;

pub const MAX_FELLOWS: usize = 9;
pub const MAX_VASSALS: usize = 11;
const EVEN_SHARES: [f64; MAX_FELLOWS] = [1.0, 0.75, 0.6, 0.55, 0.5, 0.45, 0.4, 0.35, 0.3];
const MAX_SKILL: f64 = 291.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sharing {
    Even,
    Proportional,
    None,
}

pub fn sharing(leaders_level: u32, levels: &[u32]) -> Sharing {
    let spread = levels.iter().map(|level| level.abs_diff(leaders_level)).max().unwrap_or(0);
    match spread {
        _ if levels.iter().all(|&level| level >= 50) => Sharing::Even,
        ..=5 => Sharing::Even,
        6..=10 => Sharing::Proportional,
        _ => Sharing::None,
    }
}

/// Each member's share of what one of them earns, by what each one's present level costs.
pub fn shares(sharing: Sharing, level_costs: &[u64]) -> Option<Vec<f64>> {
    let total: f64 = level_costs.iter().map(|&it| it as f64).sum();
    match sharing {
        Sharing::Even => {
            Some(vec![*EVEN_SHARES.get(level_costs.len().checked_sub(1)?)?; level_costs.len()])
        }
        Sharing::Proportional => {
            Some(level_costs.iter().map(|&it| it as f64 / total.max(1.0)).collect())
        }
        Sharing::None => None,
    }
}

/// What is left of a share, for a fellow who is elsewhere than the earner.
pub fn nearness(earner: &Position, fellow: &Position) -> f64 {
    match (earner.cell.is_indoors(), fellow.cell.is_indoors()) {
        (false, false) => (2.0 - f64::from(earner.distance_to(fellow)) / 600.0).clamp(0.0, 1.0),
        (true, true) if earner.landblock() == fellow.landblock() => 1.0,
        _ => 0.0,
    }
}

/// What a vassal generates from `earned`, and what its patron receives. `is_direct` is false for
/// each step after the first, where `earned` is what the step below received.
pub fn pass_up(
    earned: u64,
    loyalty: u32,
    leadership: u32,
    vassals: usize,
    is_direct: bool,
) -> [u64; 2] {
    let [base, for_loyalty, for_leadership] =
        if is_direct { [50.0, 45.0, 22.5] } else { [16.0, 16.0, 8.0] };
    let share = |skill: u32| f64::from(skill).min(MAX_SKILL) / MAX_SKILL;
    let generated = earned as f64 * (base + for_loyalty * share(loyalty)) / 100.0;
    let following = 1.0 + (vassals as f64 / 4.0).min(1.0);
    let received = generated * (base + for_leadership * following * share(leadership)) / 100.0;
    [generated as u64, received as u64]
}

pub fn rank(vassals_ranks: impl IntoIterator<Item = u32>) -> u32 {
    let keep_two =
        |[best, second]: [u32; 2], rank: u32| [best.max(rank), second.max(best.min(rank))];
    let [best, second] = vassals_ranks.into_iter().fold([0, 0], keep_two);
    best.max(second + 1).min(10)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fellowship_shares_evenly_in_proportion_or_not_at_all() {
        assert_eq!(
            [[10, 15], [10, 20], [10, 21], [50, 200]].map(|it| sharing(it[0], &it)),
            [Sharing::Even, Sharing::Proportional, Sharing::None, Sharing::Even]
        );
        assert_eq!(shares(Sharing::Even, &[1, 2, 3]).unwrap(), [0.6; 3]);
        assert_eq!(shares(Sharing::Proportional, &[2000, 6000]).unwrap(), [0.25, 0.75]);
    }

    #[test]
    fn experience_passes_up_and_rank_needs_two_branches() {
        assert_eq!(pass_up(1000, 100, 100, 1, true), [654, 390]);
        assert_eq!(
            [vec![], vec![1], vec![1, 1], vec![3, 1], vec![10, 10]].map(rank),
            [1, 1, 2, 3, 10]
        );
    }
}
