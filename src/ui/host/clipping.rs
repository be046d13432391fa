//! Text on its way to the clipboard.

use crate::base::text::one_line;

pub struct Clipping {
    pub text: String,
    /// What the text is, for a browser that refuses to copy it.
    #[cfg_attr(not(target_family = "wasm"), expect(dead_code))]
    pub noun: &'static str,
    /// What the user should know before passing the text on. It may be empty.
    pub remark: String,
    summary: String,
}

impl Clipping {
    pub fn link(link: String) -> Clipping {
        let is_revealed = link.split(['#', '&']).any(|field| field == "reveal=on" || field.starts_with("sums="));
        let remark = "It opens with the answer revealed. To set the question, share before you reveal.";
        let remark = if is_revealed { remark.to_owned() } else { String::new() };
        Clipping { noun: "link", remark, summary: one_line(&link, 90), text: link }
    }

    pub fn code(code: String) -> Clipping {
        Clipping { text: code, noun: "code", remark: String::new(), summary: "the code.".to_owned() }
    }

    /// What to say once the text is on the clipboard.
    pub fn confirmation(&self) -> String {
        format!("Copied {} {}", self.summary, self.remark).trim_end().to_owned()
    }
}
