//! Turns drawings into pixels. In a browser, the page does this.

use std::io;

use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{Options, Tree};

use super::{Drawing, Film};
use crate::base::geometry::Aabb;
use crate::picture::fonts;

/// Bytes in a pixel.
const RGBA: usize = 4;

struct Renderer(Options<'static>);

impl Renderer {
    fn new() -> Renderer {
        let mut options = Options::default();
        for file in [fonts::INTER, fonts::INTER_SEMIBOLD, fonts::HACK] {
            options.fontdb_mut().load_font_data(file.to_vec());
        }
        Renderer(options)
    }

    /// `scale` is in pixels for each screen point.
    fn render(&self, drawing: &Drawing, area: Aabb, scale: f64) -> io::Result<Pixmap> {
        let tree = Tree::from_str(&drawing.part_to_svg(area, ""), &self.0).map_err(io::Error::other)?;
        let (size, scale) = (area.size() * scale, scale as f32);
        let mut pixels =
            Pixmap::new(size.x as u32, size.y as u32).ok_or_else(|| io::Error::other("the picture has no size"))?;
        resvg::render(&tree, Transform::from_scale(scale, scale), &mut pixels.as_mut());
        Ok(pixels)
    }

    /// Turns the pixels of one frame of a GIF into those of the next. Most of them stay as they are.
    fn update(&self, pixels: &mut Pixmap, before: &Drawing, drawing: &Drawing) -> io::Result<()> {
        let row_bytes = pixels.width() as usize * RGBA;
        for area in drawing.changes_from(before) {
            let part = self.render(drawing, area, 1.0)?;
            let rows = pixels.data_mut().chunks_mut(row_bytes).skip(area.min.y as usize);
            for (row, new) in rows.zip(part.data().chunks(part.width() as usize * RGBA)) {
                row[area.min.x as usize * RGBA..][..new.len()].copy_from_slice(new);
            }
        }
        Ok(())
    }
}

impl Film {
    /// The bytes of the film's PNG or GIF file. `progress` is told how many of a GIF's frames are drawn.
    pub fn to_bytes(&self, mut progress: impl FnMut(usize)) -> io::Result<Vec<u8>> {
        let (renderer, mut shown) = (Renderer::new(), &self.frames[0].0);
        let mut pixels = renderer.render(shown, shown.page(), self.scale())?;
        if !self.is_gif {
            return pixels.encode_png().map_err(io::Error::other);
        }
        let mut animation = self.empty_animation().map_err(io::Error::other)?;
        for (done, (drawing, delay)) in self.frames.iter().enumerate() {
            progress(done);
            renderer.update(&mut pixels, shown, drawing)?;
            shown = drawing;
            animation.add(pixels.data(), *delay).map_err(io::Error::other)?;
        }
        animation.finish().map_err(io::Error::other)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::physics::World;
    use crate::picture::export::film;
    use crate::picture::{Board, Camera, Scheme};
    use crate::run::Runs;
    use crate::scene::presets;

    #[test]
    fn a_frame_that_is_drawn_only_where_it_changed_looks_as_one_drawn_whole() {
        let renderer = Renderer::new();
        for name in ["thin-wall", "six-frame-jump", "fast-lift", "enemies"] {
            let world = World::new(presets::find(name).unwrap().scene());
            let runs = Runs::finished(&world, &world.scene().view.lanes);
            let camera = Camera::fitting(&world, runs.histories(), 0);
            let frames = film(&Board::new(&world, &runs, camera.area()), camera, 0, 2, Scheme::default()).frames;
            let whole = |drawing: &Drawing| renderer.render(drawing, drawing.page(), 1.0).unwrap();
            let mut pixels = whole(&frames[0].0);
            for pair in frames.windows(2).take(5) {
                renderer.update(&mut pixels, &pair[0].0, &pair[1].0).unwrap();
                // A soft edge that an area cuts through may be rounded another way.
                let wanted = whole(&pair[1].0);
                let worst = pixels.data().iter().zip(wanted.data()).map(|(one, other)| one.abs_diff(*other)).max();
                assert!(worst < Some(48), "{name}: {worst:?}");
            }
        }
    }
}
