//! The scene inside the interpreter. It does for the code what an exported program's loop does.

use std::sync::Arc;

use super::harness::LabCall;
use super::{GameCode, tag_of};
use crate::base::geometry::{DVec2, dvec2, tidy};
use crate::physics::{Body, Platforms, Status, World};
use crate::scene::{Item, Key, Language, Mask};
use crate::script::{ErrorKind, Happening, Machine, Outcome, Program, ScriptError, Value};

/// A sprite's numbers, as its fields are named.
pub(super) const NUMBERS: [&str; 4] = ["center_x", "center_y", "change_x", "change_y"];

#[derive(Clone, Debug)]
pub struct ScriptedGame {
    pub(super) code: GameCode,
    pub(super) machine: Machine,
    /// The sprite that the code is for, by its index in the scene.
    pub(super) sprite: usize,
    /// That sprite and any others of its crowd, with their objects.
    pub(super) sprites: Vec<(usize, Value)>,
    moving_platforms: Vec<(u32, Value)>,
    keys: Value,
    pub(super) lab: Option<LabCall>,
}

/// A frame that ended early, with what the code had done by then.
pub struct FrameStop {
    pub error: ScriptError,
    pub(super) log: Vec<Happening>,
}

pub(super) fn no_update() -> Box<ScriptError> {
    missing("update").fix("Framestep calls it once on every frame, so give it that name again.")
}

fn missing(name: &str) -> Box<ScriptError> {
    ScriptError::new(ErrorKind::Compile, format!("The code has no `{name}`."))
}

/// A number as an exported program writes it, so that a whole one is an `int` in Python.
pub(super) fn literal(number: f64) -> Value {
    if number.fract() == 0.0 { Value::Long(number as i64) } else { Value::Double(number) }
}

fn all_platforms(world: &World) -> Vec<u32> {
    (0..world.scene().platforms.len() as u32).collect()
}

impl ScriptedGame {
    /// The game at frame 0, with all of the scene's platforms.
    pub fn new(world: &World, code: GameCode, sprite: usize) -> Result<ScriptedGame, ScriptError> {
        let program = code.program()?;
        ScriptedGame::among(world, code, program, sprite, &all_platforms(world))
    }

    /// As [`ScriptedGame::new`] for the first sprite, with the code compiled already.
    pub fn of_program(world: &World, code: GameCode, program: Arc<Program>) -> Result<ScriptedGame, ScriptError> {
        ScriptedGame::among(world, code, program, 0, &all_platforms(world))
    }

    pub(super) fn among(
        world: &World,
        code: GameCode,
        program: Arc<Program>,
        sprite: usize,
        platforms: &[u32],
    ) -> Result<ScriptedGame, ScriptError> {
        let machine = Machine::start(program).map_err(|error| code.locate(&error))?;
        let (sprites, moving_platforms) = (Vec::new(), Vec::new());
        let mut game = ScriptedGame { code, machine, sprite, sprites, moving_platforms, keys: Value::Null, lab: None };
        game.populate(world, platforms).map_err(|error| game.code.locate(&error))?;
        Ok(game)
    }

    pub fn steps_left(&self) -> u64 {
        self.machine.steps_left()
    }

    pub(super) fn is_python(&self) -> bool {
        self.code.language == Language::Python
    }

    fn populate(&mut self, world: &World, platforms: &[u32]) -> Outcome<()> {
        /// Enough to make one platform or sprite.
        const STEPS_EACH: u64 = 200;
        let (scene, crowd) = (world.scene(), world.links().island_of(self.sprite));
        self.machine.allow_steps(100_000 + STEPS_EACH * (platforms.len() + crowd.len()) as u64);
        if let Some(harness) = self.code.harness.clone() {
            return self.populate_lab(world, &harness);
        }
        for &index in crowd {
            let object = self.new_sprite(world, index)?;
            self.sprites.push((index, object));
            self.put_body(index, Body::at_start(&scene.sprites[index]))?;
        }
        let objects = platforms.iter().map(|index| self.new_platform(world, *index)).collect::<Outcome<Vec<_>>>()?;
        self.share_platforms(objects)?;
        if let Some(Value::Class(class)) = self.machine.global_named("Keys")? {
            self.keys = self.machine.construct(class, &[])?;
        }
        self.machine.take_printed();
        Ok(())
    }

    fn set(&mut self, owner: Value, name: &str, value: Value) -> Outcome<()> {
        self.machine.set_field_named(owner, name, value).map(drop)
    }

    fn texts<'a>(&mut self, texts: impl Iterator<Item = &'a str>) -> Outcome<Value> {
        let items = texts.map(|text| self.machine.new_text(text)).collect::<Outcome<_>>()?;
        self.machine.new_list(items)
    }

    fn set_mask(&mut self, owner: Value, mask: Option<&Mask>) -> Outcome<()> {
        let rows = mask.map_or(Ok(Value::Null), |mask| self.texts(mask.rows()))?;
        self.set(owner, "mask", rows)
    }

    fn new_sprite(&mut self, world: &World, index: usize) -> Outcome<Value> {
        let (sprite, name) = (&world.scene().sprites[index], self.code.class_of(index));
        let Some(Value::Class(class)) = self.machine.global_named(name)? else {
            return Err(missing(name));
        };
        let (corner, size) = (sprite.place.bounds().min, sprite.place.size);
        let object = match self.is_python() {
            true => self.machine.construct(class, &[corner.x, corner.y, size.x, size.y].map(literal))?,
            false => self.machine.bare_instance(class)?,
        };
        self.set(object, "half_width", Value::Double(size.x / 2.0))?;
        self.set(object, "half_height", Value::Double(size.y / 2.0))?;
        self.set_mask(object, sprite.mask.as_deref())?;
        if world.links().any() {
            let group = self.machine.new_text(sprite.group.as_deref().unwrap_or_default())?;
            let hits = self.texts(sprite.hits.iter().map(String::as_str))?;
            self.set(object, "group", group)?;
            self.set(object, "hits", hits)?;
        }
        self.machine.tag(object, tag_of(Item::Sprite(index)));
        Ok(object)
    }

    fn new_platform(&mut self, world: &World, index: u32) -> Outcome<Value> {
        let platform = &world.scene().platforms[index as usize];
        let (corner, size) = (platform.place.bounds().min, platform.place.size);
        let place = [corner.x, corner.y, size.x, size.y].map(literal);
        let object = if self.is_python() {
            // A platform that is only a still box is a Sprite.
            match self.machine.global_named("Platform")?.or(self.machine.global_named("Sprite")?) {
                Some(Value::Class(class)) => self.machine.construct(class, &place)?,
                _ => return Err(missing("Platform")),
            }
        } else {
            self.machine.call_method(self.sprites[0].1, "add_platform", &place)?
        };
        self.set(object, "one_way", Value::Bool(platform.one_way))?;
        self.set(object, "moves", Value::Bool(platform.moves()))?;
        self.set_mask(object, platform.mask.as_deref())?;
        self.machine.tag(object, tag_of(Item::Platform(index as usize)));
        if platform.moves() {
            self.moving_platforms.push((index, object));
        }
        Ok(object)
    }

    /// In Python the platforms take the place of the file's own. In a sketch, each sprite has its own field for them.
    fn share_platforms(&mut self, objects: Vec<Value>) -> Outcome<()> {
        if let Some(list) = self.machine.field_named(self.sprites[0].1, "platforms") {
            return self.sprites.clone().into_iter().try_for_each(|(_, sprite)| self.set(sprite, "platforms", list));
        }
        if let Some(name) = self.machine.symbol("platforms").filter(|_| self.is_python()) {
            let old = self.machine.global(name)?;
            let new = match self.machine.instance(old).map(|group| group.class) {
                Some(group) => {
                    self.machine.new_list(objects).and_then(|list| self.machine.construct(group, &[list]))?
                }
                None => self.machine.new_list(objects)?,
            };
            self.machine.set_global(name, new);
        }
        Ok(())
    }

    fn object_of(&self, sprite: usize) -> Value {
        self.sprites.iter().find(|(index, _)| *index == sprite).map_or(Value::Null, |(_, object)| *object)
    }

    pub(super) fn put_body(&mut self, sprite: usize, body: Body) -> Outcome<()> {
        let object = self.object_of(sprite);
        for (name, number) in NUMBERS.into_iter().zip([body.center, body.change].iter().flat_map(DVec2::to_array)) {
            self.set(object, name, Value::Double(number))?;
        }
        if body.status != Status::Moving {
            self.set(object, "moving", Value::Bool(false))?;
            self.set(object, "alive", Value::Bool(body.status != Status::Removed))?;
            self.set(object, "is_gone", Value::Bool(body.status == Status::Removed))?;
        }
        Ok(())
    }

    /// Gives the sprite the counts that the engine had for its jump.
    pub(super) fn put_counts(&mut self, world: &World, sprite: usize, body: Body) -> Outcome<()> {
        let (object, jump) = (self.object_of(sprite), body.jump);
        self.set(object, "coyote_left", Value::Long(jump.coyote_left.into()))?;
        self.set(object, "buffer_left", Value::Long(jump.buffer_left.into()))?;
        self.set(object, "air_jumps_left", Value::Long(jump.air_jumps_left(&world.scene().settings).into()))
    }

    /// The sprite's centre and velocity, as the code has them.
    pub fn numbers(&self, sprite: usize) -> Outcome<[DVec2; 2]> {
        let object = self.object_of(sprite);
        let read = |name: &str| {
            let number = self.machine.field_named(object, name).and_then(Value::number);
            number.filter(|number| number.is_finite()).ok_or_else(|| {
                ScriptError::new(ErrorKind::Limit, format!("`{name}` is no longer a number, so the sprite is nowhere."))
                    .fix("Look at what is stored in it, and for a division by 0.")
            })
        };
        let [x, y, change_x, change_y] = NUMBERS.map(read);
        Ok([dvec2(x?, y?), dvec2(change_x?, change_y?)])
    }

    /// Runs the code for the frame of `platforms`, in at most this many steps. Returns the log of its `update`.
    pub fn run_frame(&mut self, platforms: &Platforms<'_>, steps: u64) -> Result<Vec<Happening>, Box<FrameStop>> {
        let held =
            self.sprites.iter().map(|(_, object)| *object).chain([self.keys]).chain(self.lab.map(|call| call.walls));
        self.machine.collect_garbage(held.chain(self.moving_platforms.iter().map(|(_, object)| *object)));
        self.machine.allow_steps(steps);
        self.machine.take_log();
        self.machine.take_printed();
        let updated = match self.code.harness.clone().zip(self.lab) {
            Some((harness, call)) => self.call_lab(platforms, &harness, call),
            None => self.begin_frame(platforms).and_then(|()| self.update(platforms)),
        };
        let log = self.machine.take_log();
        let result = updated.and_then(|()| self.end_frame());
        match result {
            Ok(()) => Ok(log),
            Err(error) => Err(Box::new(FrameStop { error: self.code.locate(&error), log })),
        }
    }

    fn begin_frame(&mut self, platforms: &Platforms<'_>) -> Outcome<()> {
        self.press_keys(platforms.world, platforms.frame)?;
        for (index, object) in self.moving_platforms.clone() {
            // Code that knows nothing of moving platforms finds each where the frame leaves it.
            let is_moved_by_code = self.machine.field_named(object, "move_x").is_some();
            let bounds = platforms.bounds(index, if is_moved_by_code { 0.0 } else { 1.0 });
            let names = [["left", "top"], ["right", "bottom"], ["start_x", "start_y"], ["move_x", "move_y"]];
            let pairs = names.into_iter().zip([bounds.min, bounds.max, bounds.min, platforms.travel(index)]);
            for ([x, y], pair) in pairs.take(if is_moved_by_code { 4 } else { 2 }) {
                self.set(object, x, Value::Double(pair.x))?;
                self.set(object, y, Value::Double(pair.y))?;
            }
        }
        if let Some((function, mut arguments)) = self.function("move_platforms")? {
            arguments.push(Value::Long(0));
            self.machine.call_entry(function, &arguments)?;
        }
        self.machine.take_log();
        Ok(())
    }

    fn press_keys(&mut self, world: &World, frame: u32) -> Outcome<()> {
        let held = |frame| [Key::Left, Key::Right, Key::Jump].map(|key| Value::Bool(world.tape().is_held(key, frame)));
        if self.machine.method_named(self.keys, "read").is_some() {
            // It remembers the frame before, which may not have been run.
            self.machine.call_method(self.keys, "read", &held(frame - 1))?;
            return self.machine.call_method(self.keys, "read", &held(frame)).map(drop);
        }
        let keys = world.tape().at(frame);
        self.set(self.keys, "direction", literal(keys.direction))?;
        self.set(self.keys, "arrows_changed", Value::Bool(keys.arrows_changed))?;
        self.set(self.keys, "jump_pressed", Value::Bool(keys.jump_pressed))?;
        self.set(self.keys, "jump_released", Value::Bool(keys.jump_released))
    }

    /// A function of Python's or a method of the sprite's, with the receiver if it takes one.
    fn function(&mut self, name: &str) -> Outcome<Option<(Value, Vec<Value>)>> {
        let sprite = self.object_of(self.sprite);
        let global = if self.is_python() { self.machine.global_named(name)? } else { None };
        let method = self.machine.method_named(sprite, name).map(|method| (method, vec![sprite]));
        Ok(global.map(|function| (function, Vec::new())).or(method))
    }

    fn update(&mut self, platforms: &Platforms<'_>) -> Outcome<()> {
        let (function, mut arguments) = self.function("update")?.ok_or_else(no_update)?;
        let is_moving =
            |(_, object): &(usize, Value)| self.machine.field_named(*object, "moving") != Some(Value::Bool(false));
        if !self.sprites.iter().any(is_moving) {
            return Ok(());
        }
        for parameter in self.machine.parameters(function).to_vec().into_iter().skip(arguments.len()) {
            let name = self.machine.name(parameter.name);
            let is_time = parameter.numeric.is_some() || name == "dt" || name.contains("time");
            arguments.push(match name {
                "crowd" => self.machine.new_list(self.sprites.iter().map(|(_, object)| *object).collect())?,
                _ if is_time || arguments.contains(&self.keys) => {
                    literal(platforms.world.scene().dt_at(platforms.frame))
                }
                _ => self.keys,
            });
        }
        self.machine.call_entry(function, &arguments).map(drop)
    }

    /// Removes last-bit noise from doubles, as the engine and the exported programs do. A lab's game does not.
    fn end_frame(&mut self) -> Outcome<()> {
        for (_, object) in if self.lab.is_none() { self.sprites.clone() } else { Vec::new() } {
            for name in NUMBERS {
                if let Some(Value::Double(number)) = self.machine.field_named(object, name) {
                    self.set(object, name, Value::Double(tidy(number)))?;
                }
            }
        }
        self.numbers(self.sprite).map(drop)
    }
}
