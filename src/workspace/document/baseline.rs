//! The scene that Reset returns to: all that was built or played, with no slider moved.

use std::sync::Arc;

use crate::geometry::TOLERANCE;
use crate::scene::{Edit, Field, Param, Scene, Setting};
use crate::text::Named;
use crate::workspace::controls;

/// Every change that is work is made here too, and no trial is.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Baseline(
    /// `None` while nothing has been tried, when it would equal the document's scene. Undo's snapshots share it.
    Option<Arc<Scene>>,
);

impl Baseline {
    pub fn at(scene: Scene) -> Baseline {
        Baseline(Some(Arc::new(scene)))
    }

    /// For a scene that someone else made from `original`: whatever a slider could have done counts as tried.
    pub fn inferred(changed: &Scene, original: &Scene) -> Baseline {
        let mut scene = changed.clone();
        let has_new_keys = scene.keys != original.keys || scene.lags != original.lags;
        // A value that no longer suits the scene is refused here, and so left as it is.
        if original.timing().at(scene.settings.dt).with_grace_of(&scene.timing()) == scene.timing() {
            let _ = scene.edit(Edit::Retime(original.timing()));
        }
        let sliders = controls::for_scene(original).into_iter().map(|control| control.param);
        for param in sliders.chain(Setting::ALL.iter().copied().map(Param::Setting)) {
            let Ok(own) = Param::from_key(&param.key(original), &scene) else {
                continue;
            };
            match (own, param) {
                (Param::Setting(Setting::Frames | Setting::Dt), _) if has_new_keys => {}
                (Param::Sprite(index, Field::Size), Param::Sprite(first, _)) => {
                    let (size, was) = (scene.sprites[index].place.size, original.sprites[first].place.size);
                    // The slider keeps a sprite's proportions, and editing need not.
                    if size != was && (size.y - was.y * size.x / was.x).abs() <= TOLERANCE {
                        let _ = scene.set(own, was.x);
                    }
                }
                _ if scene.get(own) != original.get(param) => _ = scene.set(own, original.get(param)),
                _ => {}
            }
        }
        let _ = scene.edit(Edit::Retime(scene.timing().with_grace_of(&original.timing())));
        // The same box, whether it is given by its centre or its corner.
        for (sprite, first) in scene.sprites.iter_mut().zip(&original.sprites) {
            if sprite.place.bounds() == first.place.bounds() {
                sprite.place = first.place;
            }
        }
        Baseline::at(scene)
    }

    pub fn scene(&self) -> Option<&Scene> {
        self.0.as_deref()
    }

    /// Called with the document's scene just before something is tried on it.
    pub fn keep(&mut self, scene: &Scene) {
        self.0.get_or_insert_with(|| Arc::new(scene.clone()));
    }

    /// If the work does not suit the baseline, there is nothing left to return to.
    pub fn follow<T, E>(&mut self, work: impl FnOnce(&mut Scene) -> Result<T, E>) {
        self.0.take_if(|scene| work(Arc::make_mut(scene)).is_err());
    }

    /// Takes whichever of the key presses and the slow frames `edit` changed. The others may only have been dragged.
    pub fn follow_marks(&mut self, played: &Scene, edit: &Edit) {
        let Some(scene) = self.scene() else {
            return;
        };
        let others = match edit {
            Edit::Keys(_) => Edit::Lags(scene.lags.clone()),
            _ => Edit::Keys(scene.keys.clone()),
        };
        self.follow_timing(played);
        self.follow(|scene| scene.edit(others));
    }

    /// Takes the key presses, slow frames and length of `played`, at the baseline's own frame rate.
    pub fn follow_timing(&mut self, played: &Scene) {
        self.follow(|scene| {
            scene.game_frame = played.game_frame;
            scene.edit(Edit::Retime(played.timing().at(scene.settings.dt).with_grace_of(&scene.timing())))
        });
    }
}
