//! What the app asks of the page. The class `Page` in web/page.js answers.

use wasm_bindgen::prelude::wasm_bindgen;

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
    pub fn read(this: &Page, key: &str) -> Option<String>;

    #[wasm_bindgen(method)]
    pub fn keep(this: &Page, key: &str, text: Option<&str>);
}
