//! How the document is being looked at. None of it changes a run, or is undone.

mod grab;
mod jump;
mod pick;
mod safe_speeds;
mod velocity_source;

pub use grab::{Grab, Part};
pub use jump::JumpHandle;
pub use pick::{Aim, Picker};
pub use safe_speeds::{SafeSpeeds, read_setup, write_setup};
#[cfg(test)]
pub use velocity_source::VelocitySource;

use crate::base::geometry::Aabb;
use crate::code::Language;
use crate::picture::{Camera, Easing, Ink, Layer, Layers};
use crate::run::safe_speeds::SurveySetup;
use crate::run::walkthrough::CodeChoice;
use crate::scene::{Item, Quantity, Scene, Screen};

/// Choices that depend on nothing else.
#[derive(Clone, Copy, Debug, PartialEq)]
#[expect(clippy::large_enum_variant, reason = "only a click makes one, and a box would cost it `Copy`")]
pub enum ViewChange {
    /// On the Step screen: the code, or else the plot and table.
    ShowCode(bool),
    SetLanguage(Language),
    /// Between the three formulas and the whole listing.
    ShowAllCode(bool),
    ShowLog(bool),
    /// Those under "More" too.
    ShowAllSliders(bool),
    /// Where plot and table do not both fit.
    PreferTable(bool),
    ToggleLayer(Layer),
    SetLayers(Layers),
    Plot(Quantity),
    /// The quantity under the pointer.
    Highlight(Option<Ink>),
    /// `None` takes the map's numbers from the scene again.
    SetSurvey(Option<SurveySetup>),
}

pub struct View {
    screen: Screen,
    /// The sprite that the arrows, values and code are of.
    sprite: usize,
    camera: Camera,
    /// While the stage is on its way to the camera's area.
    easing: Option<Easing>,
    /// A slider or a drag may have taken the path out of view.
    pub(in crate::workspace) path_has_changed: bool,
    layers: Layers,
    plotted: Quantity,
    highlight: Option<Ink>,
    /// The user's own choice, which outlasts a lesson's.
    language: Language,
    lesson_language: Option<Language>,
    shows_code: bool,
    shows_all_code: bool,
    shows_log: bool,
    shows_all_sliders: bool,
    prefers_table: bool,
    is_editing: bool,
    is_presenting: bool,
    /// The user's own switch, which hides the future and the verdicts.
    is_hiding: bool,
    /// A preset that compares lanes keeps its future to itself until the first step or change.
    pub(in crate::workspace) withholds_result: bool,
    selection: Option<Item>,
    map: safe_speeds::SafeSpeedsState,
    pub(in crate::workspace) jump: jump::JumpDesign,
}

impl View {
    /// As the scene asks to be shown.
    pub(in crate::workspace) fn new(scene: &Scene, language: Language) -> View {
        View {
            screen: scene.view.screen,
            sprite: scene.main_sprite(),
            camera: Camera::default(),
            easing: None,
            path_has_changed: false,
            layers: Layers::new(&scene.view),
            plotted: first_plotted(scene),
            highlight: None,
            language,
            lesson_language: None,
            shows_code: scene.view.code,
            shows_all_code: false,
            shows_log: false,
            shows_all_sliders: false,
            prefers_table: false,
            is_editing: false,
            is_presenting: false,
            is_hiding: false,
            withholds_result: false,
            selection: None,
            map: safe_speeds::SafeSpeedsState::default(),
            jump: jump::JumpDesign::default(),
        }
    }

    /// With the choices that outlast a scene.
    pub(in crate::workspace) fn for_another(&self, scene: &Scene) -> View {
        View { is_presenting: self.is_presenting, is_hiding: self.is_hiding, ..View::new(scene, self.language) }
    }

    pub(in crate::workspace) fn present(&mut self, is_presenting: bool) {
        self.is_presenting = is_presenting;
        self.is_editing = false;
    }

    pub(in crate::workspace) fn hide(&mut self, is_hiding: bool) {
        self.is_hiding = is_hiding;
    }

    pub(in crate::workspace) fn change(&mut self, change: ViewChange) {
        match change {
            ViewChange::ShowCode(is_shown) => self.shows_code = is_shown,
            ViewChange::SetLanguage(language) => {
                self.language = language;
                self.lesson_language = None;
            }
            ViewChange::ShowAllCode(is_shown) => self.shows_all_code = is_shown,
            ViewChange::ShowLog(is_shown) => self.shows_log = is_shown,
            ViewChange::ShowAllSliders(is_shown) => self.shows_all_sliders = is_shown,
            ViewChange::PreferTable(prefers_table) => self.prefers_table = prefers_table,
            ViewChange::ToggleLayer(layer) => self.layers.toggle(layer),
            ViewChange::SetLayers(layers) => self.layers = layers,
            ViewChange::Plot(quantity) => self.plotted = quantity,
            ViewChange::Highlight(ink) => self.highlight = ink,
            ViewChange::SetSurvey(setup) => self.map.choose(setup),
        }
    }

    pub(in crate::workspace) fn show(&mut self, screen: Screen) {
        self.screen = screen;
        if screen == Screen::SafeSpeeds {
            self.is_editing = false;
        }
    }

    pub(in crate::workspace) fn set_editing(&mut self, is_editing: bool) {
        self.is_editing = is_editing;
    }

    pub(in crate::workspace) fn select(&mut self, item: Option<Item>) {
        self.selection = item;
        if let Some(Item::Sprite(sprite)) = item {
            self.sprite = sprite;
        }
    }

    pub(in crate::workspace) fn follow_sprite(&mut self, sprite: usize) {
        self.sprite = sprite;
    }

    /// Sprites and platforms may have gone, and nothing may go on pointing at one.
    pub(in crate::workspace) fn keep_within(&mut self, scene: &Scene) {
        self.sprite = self.sprite.min(scene.sprites.len() - 1);
        self.selection.take_if(|item| !scene.has(*item));
    }

    pub(in crate::workspace) fn camera_mut(&mut self) -> &mut Camera {
        &mut self.camera
    }

    pub(in crate::workspace) fn ease_to(&mut self, camera: Camera) {
        if camera.area() != self.camera.area() {
            self.easing = Some(Easing::leaving(self.shown_area()));
        }
        self.camera = camera;
    }

    pub(in crate::workspace) fn ease(&mut self, seconds: f64) {
        self.easing = self.easing.and_then(|easing| easing.after(seconds));
    }

    pub(in crate::workspace) fn code_choice(&self) -> CodeChoice {
        CodeChoice { sprite: self.sprite, language: self.language(), wants_all_code: self.shows_all_code }
    }
}

/// What the window reads.
impl View {
    pub fn screen(&self) -> Screen {
        self.screen
    }

    pub fn sprite(&self) -> usize {
        self.sprite
    }

    pub fn camera(&self) -> Camera {
        self.camera
    }

    /// The camera's area, or one on the way to it.
    pub fn shown_area(&self) -> Aabb {
        self.easing.map_or(self.camera.area(), |easing| easing.towards(self.camera.area()))
    }

    pub fn is_easing(&self) -> bool {
        self.easing.is_some()
    }

    pub fn layers(&self) -> Layers {
        self.layers
    }

    pub fn plotted(&self) -> Quantity {
        self.plotted
    }

    pub fn highlight(&self) -> Option<Ink> {
        self.highlight
    }

    pub fn language(&self) -> Language {
        self.lesson_language.unwrap_or(self.language)
    }

    /// The open lesson's language, until the user picks one.
    pub(in crate::workspace) fn lesson_language(&self) -> Option<Language> {
        self.lesson_language
    }

    pub(in crate::workspace) fn set_lesson_language(&mut self, language: Option<Language>) {
        self.lesson_language = language;
    }

    pub fn shows_code(&self) -> bool {
        self.shows_code
    }

    pub fn shows_all_code(&self) -> bool {
        self.shows_all_code
    }

    pub fn shows_log(&self) -> bool {
        self.shows_log
    }

    pub fn shows_all_sliders(&self) -> bool {
        self.shows_all_sliders
    }

    pub fn prefers_table(&self) -> bool {
        self.prefers_table
    }

    pub fn is_presenting(&self) -> bool {
        self.is_presenting
    }

    pub fn is_hiding(&self) -> bool {
        self.is_hiding
    }

    pub fn withholds_result(&self) -> bool {
        self.withholds_result
    }

    pub fn is_editing(&self) -> bool {
        self.is_editing
    }

    pub fn selection(&self) -> Option<Item> {
        self.selection.filter(|_| self.is_editing)
    }

    /// Each sprite, then each platform, and then nothing, which shows the scene's own fields.
    pub fn after_the_selection(&self, scene: &Scene) -> Option<Item> {
        let sprites = (0..scene.sprites.len()).map(Item::Sprite);
        let mut items = sprites.chain((0..scene.platforms.len()).map(Item::Platform));
        match self.selection {
            Some(selected) => items.skip_while(|item| *item != selected).nth(1),
            None => items.next(),
        }
    }
}

pub(in crate::workspace) fn first_plotted(scene: &Scene) -> Quantity {
    scene.view.plot.unwrap_or(if scene.settings.gravity == 0.0 { Quantity::CenterX } else { Quantity::CenterY })
}
