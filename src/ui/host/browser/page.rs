//! What the app asks of the page. The class `Page` in web/app/page.js answers.

use wasm_bindgen::prelude::{JsError, wasm_bindgen};

use crate::picture::export::Animation;

#[wasm_bindgen]
extern "C" {
    pub type Page;

    #[wasm_bindgen(method)]
    pub fn site(this: &Page) -> String;

    #[wasm_bindgen(method, js_name = pickFile)]
    pub fn pick_file(this: &Page, accept: &str, is_class: bool);

    #[wasm_bindgen(method)]
    pub fn download(this: &Page, name: &str, bytes: &[u8]);

    #[wasm_bindgen(method)]
    pub fn show(this: &Page, title: &str, paragraphs: Vec<String>, is_playing: bool);

    #[wasm_bindgen(method)]
    pub fn copy(this: &Page, text: &str, noun: &str, remark: &str, confirmation: &str);

    #[wasm_bindgen(method, js_name = savePicture)]
    pub fn save_picture(this: &Page, name: &str, svgs: Vec<String>, fonts: &str, scale: f64, gif: Option<GifWriter>);

    #[wasm_bindgen(method, js_name = setFullScreen)]
    pub fn set_full_screen(this: &Page, is_full: bool);

    #[wasm_bindgen(method, js_name = noteEntry)]
    pub fn note_entry(this: &Page, entry: u32);

    #[wasm_bindgen(method)]
    pub fn now(this: &Page) -> f64;

    #[wasm_bindgen(method)]
    pub fn storage(this: &Page) -> SiteStorage;
}

// The class of this name in web/app/storage.js.
#[wasm_bindgen]
extern "C" {
    pub type SiteStorage;

    #[wasm_bindgen(method)]
    pub fn keys(this: &SiteStorage) -> Vec<String>;

    #[wasm_bindgen(method)]
    pub fn read(this: &SiteStorage, key: &str) -> Option<String>;

    #[wasm_bindgen(method)]
    pub fn write(this: &SiteStorage, key: &str, text: &str) -> bool;

    #[wasm_bindgen(method)]
    pub fn remove(this: &SiteStorage, key: &str);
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
