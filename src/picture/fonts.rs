//! The typefaces of the window and of exported pictures.

pub static INTER: &[u8] = include_bytes!("../../assets/fonts/Inter-Regular.otf");
pub static INTER_SEMIBOLD: &[u8] = include_bytes!("../../assets/fonts/Inter-SemiBold.otf");
pub static HACK: &[u8] = include_bytes!("../../assets/fonts/Hack-Regular.ttf");
