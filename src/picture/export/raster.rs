//! Turns drawings into pixels. In a browser, the page does this.

use std::io;

use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{Options, Tree};

use super::{Drawing, Film};
use crate::picture::fonts;

impl Film {
    /// The bytes of the film's PNG or GIF file. `progress` is told how many of a GIF's frames are drawn.
    pub fn to_bytes(&self, mut progress: impl FnMut(usize)) -> io::Result<Vec<u8>> {
        let mut options = Options::default();
        for file in [fonts::INTER, fonts::INTER_SEMIBOLD, fonts::HACK] {
            options.fontdb_mut().load_font_data(file.to_vec());
        }
        let render = |drawing: &Drawing| {
            let tree = Tree::from_str(&drawing.to_svg(""), &options).map_err(io::Error::other)?;
            let (size, scale) = (drawing.size * self.scale(), self.scale() as f32);
            let mut pixels =
                Pixmap::new(size.x as u32, size.y as u32).ok_or_else(|| io::Error::other("the picture has no size"))?;
            resvg::render(&tree, Transform::from_scale(scale, scale), &mut pixels.as_mut());
            io::Result::Ok(pixels)
        };
        if !self.is_gif {
            return render(&self.frames[0].0)?.encode_png().map_err(io::Error::other);
        }
        let mut animation = self.empty_animation().map_err(io::Error::other)?;
        for (done, (drawing, delay)) in self.frames.iter().enumerate() {
            progress(done);
            animation.add(render(drawing)?.data(), *delay).map_err(io::Error::other)?;
        }
        animation.finish().map_err(io::Error::other)
    }
}
