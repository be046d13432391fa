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
    pub fn copy(this: &Page, text: &str, noun: &str, remark: &str, confirmation: &str);

    #[wasm_bindgen(method, js_name = savePicture)]
    pub fn save_picture(this: &Page, name: &str, svgs: Vec<String>, fonts: &str, scale: f64, gif: Option<GifWriter>);

    #[wasm_bindgen(method, js_name = setFullScreen)]
    pub fn set_full_screen(this: &Page, is_full: bool);

    #[wasm_bindgen(method)]
    pub fn preferences(this: &Page) -> Option<String>;

    #[wasm_bindgen(method, js_name = keepPreferences)]
    pub fn keep_preferences(this: &Page, text: &str);

    #[wasm_bindgen(method)]
    pub fn copies(this: &Page) -> Copies;
}

// The class `Copies` in web/app/copies.js, and what it lists.
#[wasm_bindgen]
extern "C" {
    pub type Copies;

    #[wasm_bindgen(method)]
    pub fn list(this: &Copies, kind: &str) -> Vec<ListedCopy>;

    #[wasm_bindgen(method, js_name = keepUnsaved)]
    pub fn keep_unsaved(this: &Copies, text: Option<&str>);

    #[wasm_bindgen(method, js_name = keepDownloaded)]
    pub fn keep_downloaded(this: &Copies, text: &str) -> bool;

    #[wasm_bindgen(method)]
    pub fn adopt(this: &Copies, key: &str, text: &str);

    #[wasm_bindgen(method, js_name = setAside)]
    pub fn set_aside(this: &Copies, key: &str, text: &str);

    #[wasm_bindgen(method)]
    pub fn remove(this: &Copies, key: &str, text: &str);

    pub type ListedCopy;

    #[wasm_bindgen(method, getter)]
    pub fn key(this: &ListedCopy) -> String;

    #[wasm_bindgen(method, getter)]
    pub fn text(this: &ListedCopy) -> String;

    #[wasm_bindgen(method, getter, js_name = secondsOld)]
    pub fn seconds_old(this: &ListedCopy) -> Option<f64>;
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
