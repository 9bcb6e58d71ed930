//! Where the player has put each panel, and how large they have made it.
//!
//! It is kept in egui's memory, where any panel can reach it, and saved when a drag ends.

use std::collections::BTreeMap;

use config::Edit;
use egui::{Align2, Area, Context, CursorIcon, Id, Pos2, Rect, Sense, Stroke, Ui, Vec2, vec2};

use crate::theme::BRASS;

type Places = BTreeMap<String, [f32; 4]>;

const GRIP: f32 = 16.0;

#[derive(Clone, Default)]
struct Layout {
    /// As the settings last had them.
    saved: Places,
    places: Places,
    is_locked: bool,
    is_unsaved: bool,
}

fn with<T>(egui: &Context, act: impl FnOnce(&mut Layout) -> T) -> T {
    egui.data_mut(|data| act(data.get_temp_mut_or_default(Id::unique("layout"))))
}

pub(crate) fn begin(egui: &Context, settings: &config::Interface) {
    with(egui, |layout| {
        layout.is_locked = settings.locked;
        if layout.saved != settings.places {
            (layout.saved, layout.places) = (settings.places.clone(), settings.places.clone());
        }
    });
}

pub(crate) fn finish(egui: &Context) -> Option<Edit> {
    let is_dragging = egui.input(|input| input.pointer.any_down());
    with(egui, |layout| {
        (!is_dragging && std::mem::take(&mut layout.is_unsaved))
            .then(|| Edit::set("interface.places", &layout.places))
    })
}

/// One panel's place. It grows away from its pivot, and is never smaller than it needs to be.
pub(crate) struct Place {
    id: &'static str,
    pivot: Align2,
    pub(crate) at: Pos2,
    pub(crate) size: Vec2,
    least: Vec2,
    is_locked: bool,
}

impl Place {
    pub(crate) fn of(
        egui: &Context,
        id: &'static str,
        pivot: Align2,
        usual: Rect,
        least: Vec2,
    ) -> Self {
        let screen = egui.content_rect();
        let (own, is_locked) =
            with(egui, |layout| (layout.places.get(id).copied(), layout.is_locked));
        let (at, size) = match own.filter(|it| it.iter().all(|number| number.is_finite())) {
            Some([x, y, width, height]) => {
                (screen.clamp(screen.lerp_inside([x, y])), vec2(width, height))
            }
            None => (pivot.pos_in_rect(&usual), usual.size()),
        };
        Self {
            id,
            pivot,
            at,
            size: size.min(screen.size() - vec2(50.0, 60.0)).max(least),
            least,
            is_locked,
        }
    }

    /// Shows the panel, which is dragged by its background and resized by its far corner.
    pub(crate) fn show(mut self, egui: &Context, body: impl FnOnce(&mut Ui)) -> Rect {
        let area =
            Area::new(Id::unique(self.id)).pivot(self.pivot).current_pos(self.at).fade_in(false);
        let shown = area.movable(!self.is_locked).default_size(self.size).show(egui, |ui| {
            body(ui);
            if self.is_locked { Vec2::ZERO } else { self.grip(ui) }
        });
        let (rect, moved, stretched) =
            (shown.response.rect, shown.response.drag_delta(), shown.inner);
        if !self.is_locked && (moved, stretched) != (Vec2::ZERO, Vec2::ZERO) {
            if stretched != Vec2::ZERO {
                self.size = (self.size.min(rect.size()) + stretched).max(self.least);
            }
            let share = (self.pivot.pos_in_rect(&rect).to_vec2()) / egui.content_rect().size();
            let place = [share.x, share.y, self.size.x.round(), self.size.y.round()];
            with(egui, |layout| {
                layout.places.insert(self.id.to_owned(), place);
                layout.is_unsaved = true;
            });
        }
        rect
    }

    /// Returns how much larger it has been dragged.
    fn grip(&self, ui: &Ui) -> Vec2 {
        let outwards = -self.pivot.to_sign();
        let corner = ui.min_rect().center() + outwards * ui.min_rect().size() / 2.0;
        let grip = ui.interact(
            Rect::from_two_pos(corner, corner - outwards * GRIP),
            Id::unique((self.id, "grip")),
            Sense::DRAG,
        );
        grip.widget_info(|| {
            egui::WidgetInfo::labeled(egui::Role::Button, true, format!("Resize {}", self.id))
        });
        for inset in [8.0, 13.0] {
            let ends = [vec2(inset, 4.0), vec2(4.0, inset)].map(|it| corner - outwards * it);
            ui.painter().line_segment(ends, Stroke::new(1.0, BRASS));
        }
        let cursor =
            if outwards.x == outwards.y { CursorIcon::ResizeNwSe } else { CursorIcon::ResizeNeSw };
        grip.on_hover_cursor(cursor).drag_delta() * outwards
    }
}
