//! A heat map for each method, with one cursor among them.

use std::rc::Rc;

use egui::{
    Align2, Color32, EventFilter, Id, Key, Label, Mesh, Pos2, Rect, Response, Role, Sense, Shape, Stroke, StrokeKind,
    Ui, Vec2, WidgetInfo, pos2, vec2,
};

use crate::base::text::number;
use crate::picture::{Ink, round_step};
use crate::run::safe_speeds::{Advice, Cell, Chart, SurveySetup};
use crate::scene::Lane;
use crate::ui::shared::Shared;
use crate::ui::theme::{GAP, Palette, TextSize};
use crate::ui::widgets::{card, cut_bottom, cut_top, from_right, row, text};
use crate::workspace::{Command, SafeSpeeds, Viewer};

/// Points that two maps side by side need, and the key on one row.
const TWO_COLUMNS_WIDTH: f32 = 620.0;
const KEY_WIDTH: f32 = 650.0;

#[derive(Default)]
pub struct HeatMaps {
    /// `None` is the open scene's own place on the map.
    cursor: Option<Cell>,
    /// Stands for the scene and sprite that the cursor was placed for, since it is worked out anew for any other.
    advice: Option<Rc<Advice>>,
    /// By method: whether the last finished survey had no miss anywhere. Its map would be blank, so a sentence says so.
    never_misses: [bool; 4],
}

/// Where speeds and wall widths, or starts, lie on screen.
struct Axes<'a> {
    rect: Rect,
    setup: &'a SurveySetup,
}

impl Axes<'_> {
    /// A wall's width is at the middle of its row, and a start at its row's lower edge.
    fn row_offset(&self) -> f64 {
        if self.setup.chart == Chart::Starts { 0.0 } else { 0.5 }
    }

    fn point(&self, speed: f64, height: f64) -> Pos2 {
        self.at(speed / self.setup.speed_step() - 0.5, height / self.setup.row_step() - self.row_offset())
    }

    fn at(&self, column: f64, row: f64) -> Pos2 {
        let share = vec2(column as f32 / SurveySetup::COLUMNS as f32, 1.0 - row as f32 / SurveySetup::ROWS as f32);
        self.rect.lerp_inside(share)
    }

    fn cell(&self, cell: Cell) -> Rect {
        let column = cell.column as f64;
        let row = cell.row as f64;
        Rect::from_two_pos(self.at(column, row), self.at(column + 1.0, row + 1.0))
    }

    fn cell_at(&self, point: Pos2) -> Cell {
        let share = (point - self.rect.min) / self.rect.size();
        let index = |share: f32, count: usize| ((share * count as f32) as usize).min(count - 1);
        Cell { column: index(share.x, SurveySetup::COLUMNS), row: index(1.0 - share.y, SurveySetup::ROWS) }
    }
}

impl HeatMaps {
    pub fn reset_cursor(&mut self) {
        self.cursor = None;
    }

    pub fn show(&mut self, shared: &mut Shared<'_>, ui: &mut Ui, mut room: Rect, map: &SafeSpeeds) {
        let setup = map.survey.setup();
        if !self.advice.as_ref().is_some_and(|advice| Rc::ptr_eq(advice, &map.advice)) {
            self.advice = Some(Rc::clone(&map.advice));
            self.reset_cursor();
        }
        let cursor = self.cursor.unwrap_or_else(|| scenes_own_cell(shared.viewer, map));
        let (_, gaps) = setup.at(cursor);
        let (missed, _) = setup.measure(cursor);
        let is_narrow = room.width() < TWO_COLUMNS_WIDTH;
        // The caption keeps its height as the cursor moves, so that the maps stay still under it.
        let sentence_height = if is_narrow { 3.0 * 18.0 } else { 21.0 };
        let mut caption = cut_top(&mut room, 2.0 * sentence_height, 4.0).shrink2(vec2(6.0, 0.0));
        for (id, words) in ["cell", "cell's starts"].into_iter().zip(setup.caption(cursor)) {
            let size = if is_narrow { TextSize::Label } else { TextSize::Body };
            let label = Label::new(text(words, size.regular(), shared.palette.text));
            let place = cut_top(&mut caption, sentence_height, 0.0);
            row(ui, id, place).add(if is_narrow { label.wrap() } else { label.truncate() });
        }
        let has_two_rows = room.width() < KEY_WIDTH;
        let key = cut_bottom(&mut room, if has_two_rows { 40.0 } else { 20.0 }, 4.0).shrink2(vec2(6.0, 0.0));
        legend(shared, ui, key, has_two_rows);

        // A lesson maps only the methods that it has come to.
        let is_taught = |lane: &Lane| {
            shared
                .activity
                .lesson()
                .is_none_or(|teaching| teaching.step().lanes.iter().any(|own| own.method == lane.method))
        };
        if map.survey.is_complete() {
            self.never_misses = std::array::from_fn(|lane| map.survey.never_misses(lane));
        }
        let taught = setup.lanes().into_iter().enumerate().filter(|(_, lane)| is_taught(lane));
        let first = taught.clone().next().map(|(index, _)| index);
        let (blank, lanes): (Vec<_>, Vec<_>) =
            taught.partition(|(index, _)| self.never_misses[*index] && Some(*index) != first);
        if !blank.is_empty() {
            let names: Vec<&str> = blank.iter().map(|(_, lane)| lane.method.title()).collect();
            let words = text(
                format!("✓ No miss anywhere on this chart: {}", names.join(", ")),
                TextSize::Body.bold(),
                shared.palette.ink(Ink::Good),
            );
            let place = cut_bottom(&mut room, if is_narrow { 44.0 } else { 26.0 }, 4.0).shrink2(vec2(6.0, 0.0));
            row(ui, "never", place).add(Label::new(words).wrap());
        }
        let columns = if is_narrow { 1 } else { lanes.len().min(2) };
        let gap = vec2(GAP, GAP);
        let size = (room.size() + gap) / vec2(columns as f32, lanes.len().div_ceil(columns) as f32) - gap;
        for (place, (index, lane)) in lanes.into_iter().enumerate() {
            let corner = room.min + vec2((place % columns) as f32, (place / columns) as f32) * (size + gap);
            let mut inside = card(ui, Rect::from_min_size(corner, size)).expand2(vec2(0.0, 3.0));
            let mut header = row(ui, &format!("map {index}"), cut_top(&mut inside, 22.0, 4.0));
            header.label(text(lane.method.title(), TextSize::Title.bold(), shared.palette.text));
            let (sign, ink) = if missed[index] == 0 { ("✓", Ink::Good) } else { ("✗", Ink::Bad) };
            let count = format!("{sign} misses {} of {} starts", missed[index], gaps.len());
            from_right(&mut header, |ui| ui.label(text(count, TextSize::Body.bold(), shared.palette.ink(ink))));

            let axes =
                Axes { rect: Rect { min: inside.min + vec2(44.0, 0.0), max: inside.max - vec2(8.0, 18.0) }, setup };
            if axes.rect.is_positive() {
                paint_map(shared, ui, &axes, map, index, cursor);
                label_axes(shared, ui, &axes);
                let response = ui.interact(axes.rect, Id::unique(("map", index)), Sense::click());
                response.widget_info(|| {
                    WidgetInfo::labeled(Role::Button, true, format!("Safe speeds of {}", lane.method.title()))
                });
                self.gestures(shared, ui, &response, &axes, index, cursor);
            }
        }
    }

    fn gestures(
        &mut self,
        shared: &mut Shared<'_>,
        ui: &Ui,
        response: &Response,
        axes: &Axes<'_>,
        lane: usize,
        mut cursor: Cell,
    ) {
        let before = cursor;
        let has_moved = ui.input(|input| input.pointer.delta() != Vec2::ZERO || input.pointer.any_click());
        if let Some(pointer) = response.interact_pointer_pos().or(response.hover_pos()).filter(|_| has_moved) {
            cursor = axes.cell_at(pointer);
        }
        if response.has_focus() {
            ui.painter().rect_stroke(axes.rect, 0.0, Stroke::new(2.0, shared.palette.accent), StrokeKind::Outside);
            let arrows = EventFilter { horizontal_arrows: true, vertical_arrows: true, ..EventFilter::default() };
            ui.memory_mut(|memory| memory.set_focus_lock_filter(response.id, arrows));
            let moved = |at: usize, less, more, count: usize| {
                ui.input(|input| (at + input.num_presses(more)).saturating_sub(input.num_presses(less)).min(count - 1))
            };
            cursor.column = moved(cursor.column, Key::ArrowLeft, Key::ArrowRight, SurveySetup::COLUMNS);
            cursor.row = moved(cursor.row, Key::ArrowDown, Key::ArrowUp, SurveySetup::ROWS);
        }
        if cursor != before {
            self.cursor = Some(cursor);
            ui.ctx().request_repaint();
        }
        if response.clicked() && shared.activity.lesson().is_none() {
            shared.send(Command::open_cell(axes.setup, cursor, lane));
        }
    }
}

/// The cell for the open scene's speed and its wall or start, or a middling one if it has no wall in its way.
fn scenes_own_cell(viewer: &Viewer, map: &SafeSpeeds) -> Cell {
    let setup = map.survey.setup();
    let Some(hazard) = map.advice.hazard else {
        return setup.nearest(setup.trial.speed / 2.0, 4.0);
    };
    let height = if setup.chart == Chart::Starts {
        hazard.gap(viewer.scene(), viewer.view().sprite(), setup.row_step() * SurveySetup::ROWS as f64)
    } else {
        hazard.thickness
    };
    setup.nearest(hazard.stride / viewer.scene().settings.dt, height)
}

/// The colour for a share of starts that tunnel. Even one in a hundred must stand out from none.
fn heat(palette: Palette, share: f32) -> Color32 {
    if share == 0.0 { palette.control } else { palette.paper.lerp_to_gamma(palette.ink(Ink::Bad), 0.22 + 0.78 * share) }
}

fn paint_map(shared: &Shared<'_>, ui: &Ui, axes: &Axes<'_>, map: &SafeSpeeds, lane: usize, cursor: Cell) {
    let painter = ui.painter().with_clip_rect(axes.rect);
    let mut mesh = Mesh::default();
    for row in 0..SurveySetup::ROWS {
        for cell in (0..SurveySetup::COLUMNS).map(|column| Cell { column, row }) {
            mesh.add_colored_rect(axes.cell(cell), heat(shared.palette, map.survey.shares(cell)[lane]));
        }
    }
    painter.add(mesh);
    let trial = axes.setup.trial;
    let top = axes.setup.row_step() * (SurveySetup::ROWS + 1) as f64;
    let wall = |height| if axes.setup.chart == Chart::Starts { trial.wall } else { height };
    let boundary = [0.0, top].map(|height| axes.point((trial.size + wall(height)) / trial.dt, height));
    painter.line_segment(boundary, Stroke::new(2.0, shared.palette.text));
    let rule = [0.0, top].map(|height| axes.point(trial.size / 2.0 / trial.dt, height));
    painter.extend(Shape::dashed_line(&rule, Stroke::new(2.0, shared.palette.accent), 5.0, 4.0));
    for (width, color) in [(4.5, shared.palette.paper), (2.0, shared.palette.text)] {
        ui.painter().circle_stroke(axes.cell(cursor).center(), 7.0, Stroke::new(width, color));
    }
}

fn label_axes(shared: &Shared<'_>, ui: &Ui, axes: &Axes<'_>) {
    let painter = ui.painter();
    let rect = axes.rect;
    let setup = axes.setup;
    let put = |at, align, words: String| painter.text(at, align, words, TextSize::Tick.regular(), shared.palette.muted);
    let speed_name = put(rect.right_bottom() + vec2(8.0, 3.0), Align2::RIGHT_TOP, "speed →".to_owned());
    let upwards = if setup.chart == Chart::Starts { "start ↑" } else { "wall ↑" };
    let height_name = put(rect.left_top() - vec2(5.0, 2.0), Align2::RIGHT_TOP, upwards.to_owned());
    let ticks = |top: f64, points: f32, apart: f32| {
        let step = round_step(top * f64::from(apart / points));
        (1..=(top / step) as u32).map(move |index| f64::from(index) * step)
    };
    for speed in ticks(setup.trial.speed, rect.width(), 50.0) {
        let x = axes.point(speed, 0.0).x;
        if x + 18.0 < speed_name.min.x {
            put(pos2(x, rect.max.y + 3.0), Align2::CENTER_TOP, number(speed));
        }
    }
    for height in ticks(setup.row_step() * SurveySetup::ROWS as f64, rect.height(), 26.0) {
        let y = axes.point(0.0, height).y;
        if y - 8.0 > height_name.max.y {
            put(pos2(rect.min.x - 5.0, y), Align2::RIGHT_CENTER, number(height));
        }
    }
}

fn legend(shared: &Shared<'_>, parent: &mut Ui, mut room: Rect, has_two_rows: bool) {
    let ui = &mut row(parent, "key", cut_top(&mut room, 20.0, 0.0));
    let palette = shared.palette;
    let font = TextSize::Note.regular();
    ui.spacing_mut().item_spacing.x = 5.0;
    ui.label(text("Tunnels: never", font.clone(), palette.muted));
    let (bar, _) = ui.allocate_exact_size(vec2(60.0, 12.0), Sense::hover());
    for index in 0..6_u8 {
        let patch = Rect::from_min_size(bar.min + vec2(10.0 * f32::from(index), 0.0), vec2(10.0, 12.0));
        ui.painter().rect_filled(patch, 0.0, heat(shared.palette, f32::from(index) / 5.0));
    }
    ui.painter().rect_stroke(bar, 0.0, Stroke::new(1.0, palette.muted), StrokeKind::Outside);
    ui.label(text("always", font.clone(), palette.muted));
    for (words, color, dash) in
        [("move = sprite + wall", palette.text, 24.0), ("safe: move = half the sprite", palette.accent, 5.0)]
    {
        if has_two_rows && color == palette.accent {
            *ui = row(parent, "key, second row", room);
        } else {
            ui.add_space(10.0);
        }
        let (line, _) = ui.allocate_exact_size(vec2(24.0, 12.0), Sense::hover());
        ui.painter().extend(Shape::dashed_line(
            &[line.left_center(), line.right_center()],
            Stroke::new(2.0, color),
            dash,
            4.0,
        ));
        ui.label(text(words, font.clone(), color));
    }
    if shared.activity.lesson().is_none() && ui.available_width() > 150.0 {
        from_right(ui, |ui| ui.add(Label::new(text("Click to watch a start", font, palette.muted)).truncate()));
    }
}
