//! A program with its memory: globals, classes and the heap. A clone carries on from the same moment.

mod calls;
mod classes;
mod evaluate;
mod execute;
mod formulas;
mod heap;

use std::collections::BTreeMap;
use std::sync::Arc;

use super::ir::{Operator, Program};
use super::{ErrorKind, Happening, Note, Outcome, ScriptError, Symbol, Value};
use classes::Class;
use formulas::Getter;
use heap::Heap;

/// The most nesting of calls and expressions together. It keeps the evaluator within a stack of 1 MB.
const MOST_DEPTH: u32 = 1500;
/// The most that is printed before the caller takes it, in bytes.
const MOST_PRINTED: usize = 100_000;
/// The most entries in the log. Traced statements stop being logged at a quarter of this.
const MOST_LOGGED: usize = 400_000;

#[derive(Clone, Debug)]
pub struct Machine {
    program: Arc<Program>,
    /// By function.
    getters: Arc<[Option<Getter>]>,
    /// By symbol.
    globals: Vec<Value>,
    classes: Vec<Class>,
    /// The name `__init__`.
    constructor: Option<Symbol>,
    /// By a module and a member that has been read, the global that it is.
    module_members: BTreeMap<[Symbol; 2], Symbol>,
    heap: Heap,
    /// The slots of every call that is under way.
    stack: Vec<Value>,
    /// Where the slots of the running function begin.
    frame: usize,
    calls: u32,
    depth: u32,
    steps_left: u64,
    /// A loop that began with more steps left than this, and used them all, is to blame for that.
    blame_above: u64,
    /// The notes of the traced statements that are under way.
    notes: Vec<Note>,
    log: Vec<Happening>,
    printed: String,
}

impl Machine {
    /// Tags from this one up are for objects whose reads are logged, as well as their writes.
    pub const SCENERY: u32 = 1 << 31;
    /// The steps that a new machine has, for the code that runs at the start.
    const FIRST_STEPS: u64 = 2_000_000;

    pub fn start(program: Arc<Program>) -> Outcome<Machine> {
        let mut machine = Machine {
            globals: vec![Value::Unset; program.symbols.count()],
            getters: Getter::all_in(&program),
            classes: Vec::new(),
            constructor: program.symbols.find("__init__"),
            module_members: BTreeMap::new(),
            heap: Heap::default(),
            stack: Vec::new(),
            frame: 0,
            calls: 0,
            depth: 0,
            steps_left: Machine::FIRST_STEPS,
            blame_above: Machine::FIRST_STEPS / 2,
            notes: Vec::new(),
            log: Vec::new(),
            printed: String::new(),
            program: program.clone(),
        };
        for definition in &program.classes {
            machine.define_class(definition)?;
        }
        if let Some(main) = program.main {
            machine.call(Value::Function(main), &[])?;
        }
        Ok(machine)
    }

    pub fn program(&self) -> &Arc<Program> {
        &self.program
    }

    /// Goes on with the same source, compiled with other statements traced.
    pub fn use_program(&mut self, program: Arc<Program>) {
        debug_assert_eq!(program.symbols.count(), self.program.symbols.count());
        self.getters = Getter::all_in(&program);
        self.program = program;
    }

    pub fn name(&self, symbol: Symbol) -> &str {
        self.program.symbols.text(symbol)
    }

    pub fn symbol(&self, name: &str) -> Option<Symbol> {
        self.program.symbols.find(name)
    }

    /// Sets the steps that may be taken from now on. A step is a statement, a call, or an item that a library goes through.
    pub fn allow_steps(&mut self, steps: u64) {
        self.steps_left = steps;
        self.blame_above = steps / 2;
    }

    pub fn steps_left(&self) -> u64 {
        self.steps_left
    }

    #[inline]
    pub fn spend(&mut self, steps: usize) -> Outcome<()> {
        match self.steps_left.checked_sub(steps as u64) {
            Some(left) => {
                self.steps_left = left;
                Ok(())
            }
            None => Err(self.out_of_steps()),
        }
    }

    #[cold]
    fn out_of_steps(&mut self) -> Box<ScriptError> {
        self.steps_left = 0;
        ScriptError::new(ErrorKind::Limit, "The code was still running here after too many steps, so it was stopped.")
            .fix("Look for a loop that never ends.")
    }

    /// Runs `work` one level deeper, where it may go on to call itself.
    pub fn nested<T>(&mut self, work: impl FnOnce(&mut Machine) -> Outcome<T>) -> Outcome<T> {
        /// A library function's stack frames, as levels of the evaluator's.
        const LEVELS: u32 = 6;
        self.descend(LEVELS)?;
        let result = work(self);
        self.depth -= LEVELS;
        result
    }

    #[inline]
    fn descend(&mut self, levels: u32) -> Outcome<()> {
        self.spend(1)?;
        if self.depth + levels > MOST_DEPTH {
            let error =
                ScriptError::new(ErrorKind::Limit, "Too many calls are inside one another, so the code was stopped.");
            return Err(error.fix("Look for a function that calls itself and never ends."));
        }
        self.depth += levels;
        Ok(())
    }

    pub fn print(&mut self, text: &str) -> Outcome<()> {
        if self.printed.len() + text.len() > MOST_PRINTED {
            let error = ScriptError::new(ErrorKind::Limit, "The code printed too much at once, so it was stopped.");
            return Err(error.fix("Look for a loop that never ends."));
        }
        self.printed += text;
        Ok(())
    }

    /// What was printed since this was last called. A traced statement takes its own.
    pub fn take_printed(&mut self) -> String {
        std::mem::take(&mut self.printed)
    }

    pub fn take_log(&mut self) -> Vec<Happening> {
        std::mem::take(&mut self.log)
    }

    #[inline]
    pub fn global(&mut self, name: Symbol) -> Outcome<Value> {
        match self.globals[name.0 as usize] {
            Value::Unset => self.initialise(name),
            value => Ok(value),
        }
    }

    #[cold]
    fn initialise(&mut self, name: Symbol) -> Outcome<Value> {
        if let Some(&initialiser) = self.program.initialisers.get(&name) {
            self.call(Value::Function(initialiser), &[])?;
        }
        match self.globals[name.0 as usize] {
            Value::Unset => Err(self.program.rules.unset(self, Some(name))),
            value => Ok(value),
        }
    }

    pub fn set_global(&mut self, name: Symbol, value: Value) {
        self.globals[name.0 as usize] = value;
    }

    fn is_defined(&self, name: Symbol) -> bool {
        self.globals[name.0 as usize] != Value::Unset || self.program.initialisers.contains_key(&name)
    }

    /// `None` if the code defines no such global.
    pub fn global_named(&mut self, name: &str) -> Outcome<Option<Value>> {
        self.symbol(name).filter(|name| self.is_defined(*name)).map(|name| self.global(name)).transpose()
    }

    #[inline]
    pub fn truth(&mut self, value: Value) -> Outcome<bool> {
        match value {
            Value::Bool(truth) => Ok(truth),
            _ => self.program.rules.truth(self, value),
        }
    }

    pub fn binary(&mut self, operator: Operator, left: Value, right: Value) -> Outcome<Value> {
        self.operate(operator, [left, right], false)
    }

    /// Arithmetic on doubles is the same in every language, and is most of what a game does.
    #[inline(always)]
    fn operate(&mut self, operator: Operator, operands: [Value; 2], is_in_place: bool) -> Outcome<Value> {
        if let [Value::Double(left), Value::Double(right)] = operands {
            match operator {
                Operator::Add => return Ok(Value::Double(left + right)),
                Operator::Subtract => return Ok(Value::Double(left - right)),
                Operator::Multiply => return Ok(Value::Double(left * right)),
                Operator::Divide if right != 0.0 => return Ok(Value::Double(left / right)),
                Operator::Less => return Ok(Value::Bool(left < right)),
                Operator::LessOrEqual => return Ok(Value::Bool(left <= right)),
                Operator::Greater => return Ok(Value::Bool(left > right)),
                Operator::GreaterOrEqual => return Ok(Value::Bool(left >= right)),
                Operator::Equal => return Ok(Value::Bool(left == right)),
                Operator::NotEqual => return Ok(Value::Bool(left != right)),
                _ => {}
            }
        }
        self.program.rules.binary(self, operator, operands, is_in_place)
    }
}
