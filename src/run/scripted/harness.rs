//! The scene as a lab gives it to a student's function.

use super::game::literal;
use super::{ScriptedGame, tag_of};
use crate::base::geometry::{Aabb, DVec2};
use crate::base::text::count;
use crate::physics::{Body, Platforms, World};
use crate::scene::{Argument, Harness, Item};
use crate::script::{ClassId, ErrorKind, Outcome, ScriptError, Shown, Value};

/// The function that a harness calls, with what it keeps for it from call to call.
#[derive(Clone, Copy, Debug)]
pub(super) struct LabCall {
    function: Value,
    pub walls: Value,
    /// What the latest call returned.
    pub result: Value,
}

/// What a lab's function returned.
#[derive(Clone, Debug, PartialEq)]
pub struct Returned {
    pub shown: Shown,
    pub number: Option<f64>,
    /// Whether the language would take it for true.
    pub is_true: bool,
}

fn not_run(what: String) -> Box<ScriptError> {
    ScriptError::new(ErrorKind::Compile, what)
}

impl ScriptedGame {
    pub(super) fn populate_lab(&mut self, world: &World, harness: &Harness) -> Outcome<()> {
        let function = self.find_function(harness)?;
        let declared = |argument: Argument| {
            let place = harness.takes.iter().position(|taken| *taken == argument)?;
            self.machine.parameters(function).get(place)?.class
        };
        let (own_class, wall_class) = (declared(Argument::Sprite), declared(Argument::Walls));
        let (scene, mut walls) = (world.scene(), Vec::new());
        let sprite =
            self.lab_sprite(own_class, scene.sprites[self.sprite].place.bounds(), Item::Sprite(self.sprite))?;
        self.sprites.push((self.sprite, sprite));
        self.put_body(self.sprite, Body::at_start(&scene.sprites[self.sprite]))?;
        for (index, platform) in scene.platforms.iter().enumerate().filter(|_| harness.takes.contains(&Argument::Walls))
        {
            walls.push(self.lab_sprite(wall_class, platform.place.bounds(), Item::Platform(index))?);
        }
        self.lab = Some(LabCall { function, walls: self.machine.new_list(walls)?, result: Value::Null });
        Ok(())
    }

    fn find_function(&mut self, harness: &Harness) -> Outcome<Value> {
        for name in &harness.names {
            let Some(function) = self.machine.global_named(name)? else {
                continue;
            };
            // Python's further parameters may have default values, and the call says so if they do not.
            let (has, needs) = (self.machine.parameters(function).len(), harness.takes.len());
            if has < needs || (has > needs && !self.is_python()) {
                let what = format!("`{name}` has {}, but the lab gives it {needs}.", count(has, "parameter"));
                return Err(not_run(what).fix("Give it the same first line as in the lab's starting code."));
            }
            return Ok(function);
        }
        Err(not_run(format!("The code has no function `{}`.", harness.names[0])).fix("Check how its name is spelt."))
    }

    fn class_named(&mut self, name: &str) -> Outcome<ClassId> {
        match self.machine.global_named(name)? {
            Some(Value::Class(class)) => Ok(class),
            _ => Err(not_run(format!("The lab needs `{name}` to be a class."))),
        }
    }

    /// A sprite that is made without its constructor, which may need an image.
    fn lab_sprite(&mut self, declared: Option<ClassId>, bounds: Aabb, item: Item) -> Outcome<Value> {
        let class = declared.map_or_else(|| self.class_named("Sprite"), Ok)?;
        let (object, center, size) = (self.machine.bare_instance(class)?, bounds.center(), bounds.size());
        let fields: [(&[&str], Value); 6] = [
            (&["center_x"], Value::Double(center.x)),
            (&["center_y"], Value::Double(center.y)),
            (&["change_x"], Value::Double(0.0)),
            (&["change_y"], Value::Double(0.0)),
            (&["w", "width"], literal(size.x)),
            (&["h", "height"], literal(size.y)),
        ];
        for (names, value) in fields {
            let mut has_field = false;
            for name in names {
                has_field |= self.machine.set_field_named(object, name, value)?;
            }
            if !has_field {
                let what = format!("Your `{}` has no field `{}`.", self.machine.class_name(class), names[0]);
                return Err(not_run(what).fix("The checks need center_x, center_y, change_x, change_y, w and h."));
            }
        }
        self.machine.tag(object, tag_of(item));
        Ok(object)
    }

    fn lab_box(&mut self, declared: Option<ClassId>, bounds: Aabb, item: Item) -> Outcome<Value> {
        if !self.is_python() {
            return self.lab_sprite(declared, bounds, item);
        }
        let (class, size) = (self.class_named("pygame.Rect")?, bounds.size());
        self.machine.construct(class, &[bounds.min.x, bounds.min.y, size.x, size.y].map(literal))
    }

    fn vector(&mut self, vector: DVec2) -> Outcome<Value> {
        let class = self.class_named(if self.is_python() { "pygame.Vector2" } else { "PVector" })?;
        let object = self.machine.construct(class, &[])?;
        self.machine.set_field_named(object, "x", Value::Double(vector.x))?;
        self.machine.set_field_named(object, "y", Value::Double(vector.y))?;
        Ok(object)
    }

    /// One call of the student's function.
    pub(super) fn call_lab(&mut self, platforms: &Platforms<'_>, harness: &Harness, mut call: LabCall) -> Outcome<()> {
        let (world, object) = (platforms.world, self.sprites[0].1);
        let (sprite, keys) = (&world.scene().sprites[self.sprite], world.tape().at(platforms.frame));
        // With no keys to follow, the sprite keeps pushing sideways, whatever a wall did to its change_x.
        if !harness.takes.contains(&Argument::Direction) {
            self.machine.set_field_named(object, "change_x", Value::Double(sprite.change.x))?;
        }
        let [center, change] = self.numbers(self.sprite)?;
        let mut arguments = Vec::new();
        for (place, argument) in harness.takes.iter().enumerate() {
            let declared = self.machine.parameters(call.function)[place].class;
            arguments.push(match argument {
                Argument::Sprite => object,
                Argument::Walls => call.walls,
                Argument::Box => self.lab_box(
                    declared,
                    Aabb::from_center(center, sprite.place.size / 2.0),
                    Item::Sprite(self.sprite),
                )?,
                Argument::WallBox => self.lab_box(declared, platforms.bounds(0, 1.0), Item::Platform(0))?,
                Argument::Start => self.vector(center)?,
                Argument::End => self.vector(center + change)?,
                Argument::Velocity => self.vector(change)?,
                Argument::Direction => literal(keys.direction),
                Argument::Jump => Value::Bool(keys.jump_pressed),
            });
        }
        self.machine.take_log();
        call.result = self.machine.call_entry(call.function, &arguments)?;
        self.lab = Some(call);
        Ok(())
    }

    /// What a lab's function returned from its latest call.
    pub fn returned(&mut self) -> Result<Returned, ScriptError> {
        let result = self.lab.map_or(Value::Null, |call| call.result);
        let is_true = match result {
            Value::Bool(truth) => truth,
            _ if self.is_python() => self.machine.truth(result).map_err(|error| self.code.locate(&error))?,
            _ => false,
        };
        Ok(Returned { shown: self.machine.show(result), number: result.number(), is_true })
    }
}
