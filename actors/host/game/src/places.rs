//! What a waygate client is told of the world's places and portals, so that it can find its way.

use content::{Content, Role};
use types::places::{Place, Places, Portal};

/// Of each. More would not fit a link's backlog as the player enters.
const MAX_TOLD: usize = 1000;
const MAX_IN_A_MESSAGE: usize = 50;

pub(crate) fn in_parts(content: &Content) -> Vec<Places> {
    let named = content.places.iter().map(|(name, &at)| Place { name: name.clone(), at });
    let portals = content.objects.iter().filter_map(|it| match it.role {
        Role::Portal { destination } | Role::Rings { destination, .. } => {
            Some(Portal { name: it.name.clone(), at: it.position, leads_to: destination })
        }
        _ => None,
    });
    let (mut named, mut portals) = (named.take(MAX_TOLD), portals.take(MAX_TOLD));
    let parts = std::iter::repeat_with(|| Places {
        named: named.by_ref().take(MAX_IN_A_MESSAGE).collect(),
        portals: portals.by_ref().take(MAX_IN_A_MESSAGE).collect(),
        landmarks: Vec::new(),
    });
    parts.take_while(|part| *part != Places::default()).collect()
}
