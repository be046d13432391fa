//! A recording's symptoms and its crash, as marks above the timeline.

use egui::{Align2, CursorIcon, Id, Rangef, Rect, Role, Sense, Ui, WidgetInfo, pos2};

use crate::picture::Ink;
use crate::scene::Screen;
use crate::ui::shared::Shared;
use crate::ui::theme::TextSize;
use crate::ui::timeline::FrameScale;
use crate::ui::widgets::text_width;
use crate::workspace::{Command, Finding, GameCommand};

/// Points.
const SIGN_WIDTH: f32 = 14.0;

/// Those on the timeline, by frame. Jump has none, as it does not show the recorded lane.
pub fn shown(shared: &Shared<'_>) -> Vec<Finding> {
    let viewer = shared.viewer;
    let is_shown = viewer.view().screen() != Screen::Jump && !viewer.view().is_hiding();
    let Some(open) = shared.activity.game().filter(|_| is_shown) else {
        return Vec::new();
    };
    let numbers = viewer.first_number()..=viewer.first_number() + viewer.last_frame();
    Finding::all_in(open).filter(|finding| numbers.contains(&finding.frame(open))).collect()
}

pub fn show(shared: &mut Shared<'_>, ui: &Ui, rect: Rect, scale: FrameScale) {
    let viewer = shared.viewer;
    let Some(open) = shared.activity.game() else {
        return;
    };
    let frame_of = |finding: Finding| finding.frame(open) - viewer.first_number();
    // Where marks would overlap, the chosen one is kept, or else the first. The banner leads to them all.
    let mut findings = shown(shared);
    findings.sort_by_key(|finding| Some(*finding) != open.finding());
    let mut marks: Vec<(Finding, Rangef)> = Vec::new();
    for finding in findings {
        let span = Rangef::point(scale.x(frame_of(finding))).expand(SIGN_WIDTH / 2.0);
        if marks.iter().all(|(_, taken)| !taken.intersects(span)) {
            marks.push((finding, span));
        }
    }

    let mut taken: Vec<Rangef> = marks.iter().map(|(_, span)| *span).collect();
    let color = shared.palette.ink(Ink::Bad);
    for (finding, sign) in marks {
        let is_chosen = Some(finding) == open.finding();
        let font = if is_chosen { TextSize::Note.bold() } else { TextSize::Note.regular() };
        let write = |span: Rangef, words: &str| {
            ui.painter().text(pos2(span.center(), rect.center().y), Align2::CENTER_CENTER, words, font.clone(), color);
        };
        write(sign, "◆");
        let width = text_width(ui, finding.label(open), font.clone()) + 4.0;
        let sides = [Rangef::new(sign.max, sign.max + width), Rangef::new(sign.min - width, sign.min)];
        let is_free = |side: &Rangef| {
            let is_inside = side.min >= rect.min.x && side.max <= rect.max.x;
            is_inside && taken.iter().all(|other| other.max <= side.min || other.min >= side.max)
        };
        let mut span = sign;
        if let Some(side) = sides.into_iter().find(is_free) {
            write(side, finding.label(open));
            taken.push(side);
            span = Rangef::new(side.min.min(sign.min), side.max.max(sign.max));
        }

        let label = format!("{} on frame {}", finding.label(open), finding.frame(open));
        let response =
            ui.interact(Rect::from_x_y_ranges(span, rect.y_range()), Id::unique(("finding", finding)), Sense::CLICK);
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, &label));
        if response.on_hover_cursor(CursorIcon::PointingHand).on_hover_text(finding.headline(open)).clicked() {
            shared.send(match viewer.shows_only_recording() {
                true => Command::Game(GameCommand::ShowFinding(finding)),
                false => Command::GoTo(frame_of(finding)),
            });
        }
    }
}
