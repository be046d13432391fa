//! What the app asks of the page. The class `Page` in web/app/page.js answers.

use wasm_bindgen::prelude::{JsError, wasm_bindgen};

use crate::handout::picture::Animation;

#[wasm_bindgen]
extern "C" {
    pub type Page;

    #[wasm_bindgen(method)]
    pub fn site(this: &Page) -> String;

    #[wasm_bindgen(method, js_name = pickFile)]
    pub fn pick_file(this: &Page, accept: &str);

    #[wasm_bindgen(method)]
    pub fn download(this: &Page, name: &str, bytes: &[u8]);

    #[wasm_bindgen(method)]
    pub fn show(this: &Page, title: &str, paragraphs: Vec<String>, is_playing: bool);

    #[wasm_bindgen(method)]
    pub fn develop(this: &Page, name: &str, svgs: Vec<String>, fonts: &str, scale: f64, gif: Option<GifWriter>);

    #[wasm_bindgen(method, js_name = setFullScreen)]
    pub fn set_full_screen(this: &Page, is_full: bool);

    #[wasm_bindgen(method)]
    pub fn read(this: &Page, key: &str) -> Option<String>;

    #[wasm_bindgen(method)]
    pub fn keep(this: &Page, key: &str, text: Option<&str>);
}

/// Takes each frame's pixels from the page, since a browser cannot write a GIF.
#[wasm_bindgen]
pub struct GifWriter {
    pub(super) animation: Animation,
    /// Hundredths of a second for each frame still to come, in reverse order.
    pub(super) delays: Vec<u16>,
}

#[wasm_bindgen]
impl GifWriter {
    pub fn add(&mut self, rgba: &[u8]) -> Result<(), JsError> {
        Ok(self.animation.add(rgba, self.delays.pop().unwrap_or(0))?)
    }

    pub fn finish(self) -> Result<Vec<u8>, JsError> {
        Ok(self.animation.finish()?)
    }
}
