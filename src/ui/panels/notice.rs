//! One message at a time, at the foot of the window.

use std::time::Duration;

use egui::{Context, RichText};

use super::theme;
use crate::state::{Notice, Request};
use crate::ui::action::Action;

const MOST_FAILURES: usize = 4;
const DONE_SHOWS_FOR_S: f64 = 4.0;
/// Clear of the instruments and the toolbar.
const ABOVE_FOOT_PT: f32 = 136.0;

#[derive(Default)]
pub struct NoticeBoard {
    notice: Option<Notice>,
    shown_at_s: Option<f64>,
}

impl NoticeBoard {
    /// A failure that has not been dismissed gathers later ones, and outlasts mere news.
    pub fn post(&mut self, notice: Notice) {
        let notice = match (self.notice.take(), notice) {
            (Some(Notice::Failed(old)), Notice::Failed(new)) if !old.contains(&new) => {
                let recent =
                    old.lines().skip(old.lines().count().saturating_sub(MOST_FAILURES - 1));
                Notice::Failed(recent.chain([new.as_str()]).collect::<Vec<_>>().join("\n"))
            }
            (
                Some(old @ Notice::Failed(_)),
                Notice::Failed(_) | Notice::Done(_) | Notice::Refused(_),
            ) => old,
            (_, new) => new,
        };
        *self = Self { notice: Some(notice), shown_at_s: None };
    }

    /// True if there was one.
    pub fn dismiss(&mut self) -> bool {
        self.notice.take().is_some()
    }

    pub fn show(&mut self, context: &Context, actions: &mut Vec<Action>) {
        let Some(notice) = &self.notice else { return };
        let is_good = matches!(notice, Notice::Done(_) | Notice::Working(_));
        let (text, colour) = (notice.text(), if is_good { theme::TEXT } else { theme::AMBER });
        let mut is_over = false;
        if matches!(notice, Notice::Done(_) | Notice::Refused(_)) {
            let left_s =
                *self.shown_at_s.get_or_insert(context.time()) + DONE_SHOWS_FOR_S - context.time();
            is_over = left_s <= 0.0;
            context.request_repaint_after(Duration::from_secs_f64(left_s.max(0.0)));
        }

        // Named by its text, so that each message is measured afresh.
        let area = egui::Area::new(egui::Id::unique(("notice", text)))
            .anchor(egui::Align2::CENTER_BOTTOM, [0.0, -ABOVE_FOOT_PT])
            .order(egui::Order::Foreground)
            .default_width(super::widgets::narrow_width_pt(context).unwrap_or(440.0));
        area.show(context, |ui| {
            theme::panel().show(ui, |ui| {
                ui.add(egui::Label::new(RichText::new(text).color(colour)).wrap());
                if matches!(notice, Notice::Failed(_) | Notice::WhiteBorder) {
                    ui.horizontal(|ui| {
                        if *notice == Notice::WhiteBorder && ui.button("Invert").clicked() {
                            actions.push(Request::InvertPicture.into());
                        }
                        is_over = ui.button("Dismiss").clicked();
                    });
                }
            });
        });
        if is_over {
            self.dismiss();
        }
    }
}
