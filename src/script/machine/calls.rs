//! Calls. The arguments are put on the stack, where they become the first slots of the function.

use smallvec::SmallVec;

use super::Machine;
use super::execute::Flow;
use crate::base::text::count;
use crate::script::ir::{Call, Expr, Function, FunctionId, Native, Program};
use crate::script::{Happening, Object, Outcome, Parameter, ScriptError, Symbol, Value};

fn type_error(what: String) -> Box<ScriptError> {
    ScriptError::thrown("TypeError", what)
}

impl Machine {
    pub fn call(&mut self, callee: Value, arguments: &[Value]) -> Outcome<Value> {
        let start = self.stack.len();
        self.stack.extend_from_slice(arguments);
        let result = self.apply(&self.program.clone(), callee, start, &[]);
        self.stack.truncate(start);
        result
    }

    /// For the machine's caller: [`Machine::call`], with each number converted to its parameter's declared type.
    pub fn call_entry(&mut self, callee: Value, arguments: &[Value]) -> Outcome<Value> {
        let mut arguments = arguments.to_vec();
        for (argument, parameter) in arguments.iter_mut().zip(self.parameters(callee)) {
            *argument = parameter.numeric.map_or(*argument, |numeric| argument.converted(numeric));
        }
        self.call(callee, &arguments)
    }

    /// For the machine's caller: an instance's method, which takes that instance first.
    pub fn method_named(&self, receiver: Value, name: &str) -> Option<Value> {
        self.member(self.instance(receiver)?.class, self.symbol(name)?).filter(|member| self.is_function(*member))
    }

    /// For the machine's caller: calls a method that the code must have.
    pub fn call_method(&mut self, receiver: Value, name: &str, arguments: &[Value]) -> Outcome<Value> {
        let missing =
            || ScriptError::new(crate::script::ErrorKind::Compile, format!("The code has no method `{name}`."));
        let method = self.method_named(receiver, name).ok_or_else(missing)?;
        self.call_entry(method, &[&[receiver], arguments].concat())
    }

    pub fn parameters(&self, callee: Value) -> &[Parameter] {
        self.function_of(callee).map_or(&[], |function| &self.program.functions[function as usize].parameters)
    }

    #[inline]
    fn function_of(&self, value: Value) -> Option<FunctionId> {
        match (value, self.object(value)) {
            (Value::Function(function), _) | (_, Some(&Object::Closure { function, .. })) => Some(function),
            _ => None,
        }
    }

    /// Whether it is a function of the code's own, which as a class's member takes the receiver.
    #[inline]
    pub fn is_function(&self, value: Value) -> bool {
        self.function_of(value).is_some()
    }

    #[inline(always)]
    pub(super) fn push_arguments(&mut self, program: &Program, arguments: &[Expr]) -> Outcome<()> {
        for argument in arguments {
            let value = self.operand(program, argument)?;
            self.stack.push(value);
        }
        Ok(())
    }

    #[inline(never)]
    pub(super) fn call_direct(
        &mut self,
        program: &Program,
        function: FunctionId,
        arguments: &[Expr],
    ) -> Outcome<Value> {
        let start = self.stack.len();
        let function = &program.functions[function as usize];
        let result = self.push_arguments(program, arguments).and_then(|()| self.enter(program, function, start));
        self.stack.truncate(start);
        result
    }

    #[inline(never)]
    pub(super) fn call_native(&mut self, program: &Program, native: &Native, arguments: &[Expr]) -> Outcome<Value> {
        let mut values: SmallVec<[Value; 6]> = SmallVec::new();
        for argument in arguments {
            values.push(self.operand(program, argument)?);
        }
        values.extend(native.keywords.iter().map(|_| Value::Unset));
        (native.run)(self, &values)
    }

    #[inline(never)]
    pub(super) fn call_value(&mut self, program: &Program, call: &Call) -> Outcome<Value> {
        let start = self.stack.len();
        let result = self.callee(program, &call.callee).and_then(|callee| {
            self.push_arguments(program, &call.arguments)?;
            self.apply(program, callee, start, &call.keywords)
        });
        self.stack.truncate(start);
        result
    }

    /// A method's receiver goes straight on the stack, which saves binding the two in an object.
    #[inline]
    fn callee(&mut self, program: &Program, callee: &Expr) -> Outcome<Value> {
        let Expr::Field(receiver, name) = callee else {
            return self.operand(program, callee);
        };
        let receiver = self.operand(program, receiver)?;
        let instance = self.instance(receiver).filter(|instance| self.stored_field(instance, *name).is_none());
        match instance.and_then(|instance| self.member(instance.class, *name)) {
            Some(method) if self.is_function(method) => {
                self.stack.push(receiver);
                Ok(method)
            }
            _ => self.field(receiver, *name),
        }
    }

    /// Calls with the arguments that are on the stack from `start`.
    #[inline]
    fn apply(&mut self, program: &Program, callee: Value, start: usize, keywords: &[Symbol]) -> Outcome<Value> {
        if let Value::Function(function) = callee
            && let function = &program.functions[function as usize]
            && keywords.is_empty()
            && self.stack.len() - start == function.parameters.len()
        {
            return self.enter(program, function, start);
        }
        self.apply_any(program, callee, start, keywords)
    }

    #[inline(never)]
    fn apply_any(&mut self, program: &Program, callee: Value, start: usize, keywords: &[Symbol]) -> Outcome<Value> {
        if let Some(function) = self.function_of(callee) {
            let function = &program.functions[function as usize];
            self.match_parameters(function, callee, start, keywords)?;
            return self.enter(program, function, start);
        }
        match (callee, self.object(callee)) {
            (Value::Native(native), _) => self.apply_native(native, start, keywords),
            (Value::Class(class), _) => {
                let instance = self.new_instance(class)?;
                let Some(initialiser) = self.constructor.and_then(|name| self.member(class, name)) else {
                    let error = || {
                        type_error(format!("`{}` has no `__init__`, so it takes no arguments.", self.class_name(class)))
                    };
                    return (self.stack.len() == start).then_some(instance).ok_or_else(error);
                };
                self.stack.insert(start, instance);
                match self.nested(|machine| machine.apply(program, initialiser, start, keywords))? {
                    Value::Null => Ok(instance),
                    _ => Err(type_error("`__init__` must not return a value.".to_owned())),
                }
            }
            (_, Some(&Object::Bound(receiver, method))) => {
                self.stack.insert(start, receiver);
                self.nested(|machine| machine.apply(program, method, start, keywords))
            }
            _ if self.method_named(callee, "__call__").is_some() => Err(ScriptError::unsupported("`__call__`")),
            _ => Err(type_error("This is not a function, so it cannot be called.".to_owned())
                .fix("Take the brackets away, or look for a missing `*` or comma before them.")),
        }
    }

    fn apply_native(&mut self, native: &Native, start: usize, keywords: &[Symbol]) -> Outcome<Value> {
        let (positional, named) = self.stack[start..].split_at(self.stack.len() - start - keywords.len());
        let mut values: SmallVec<[Value; 6]> = SmallVec::from_slice(positional);
        values.extend(native.keywords.iter().map(|_| Value::Unset));
        for (keyword, value) in keywords.iter().map(|keyword| self.name(*keyword)).zip(named) {
            let unknown = || ScriptError::unsupported(&format!("`{}` with `{keyword}=`", native.name));
            let place = native.keywords.iter().position(|known| *known == keyword).ok_or_else(unknown)?;
            values[positional.len() + place] = *value;
        }
        self.nested(|machine| (native.run)(machine, &values))
    }

    /// Puts keyword arguments, default values and a closure's cells in their slots.
    fn match_parameters(
        &mut self,
        function: &Function,
        callee: Value,
        start: usize,
        keywords: &[Symbol],
    ) -> Outcome<()> {
        let parameters = &function.parameters;
        let named: SmallVec<[Value; 4]> = self.stack.drain(self.stack.len() - keywords.len()..).collect();
        if self.stack.len() - start >= parameters.len()
            && parameters.last().is_some_and(|last| self.name(last.name).starts_with('*'))
            && let Some(Object::Closure { defaults, .. }) = self.object(callee)
            && let Some((kind, _)) = defaults.last().and_then(|empty| self.sequence(*empty))
        {
            // Python's `*rest` gathers the arguments that are left over.
            let rest = self.stack.split_off(start + parameters.len() - 1);
            let rest = self.new_sequence(kind, rest)?;
            self.stack.push(rest);
        }
        let given = self.stack.len() - start;
        if given > parameters.len() {
            let own = usize::from(parameters.first().is_some_and(|first| self.name(first.name) == "self"));
            let (name, takes) = (self.name(function.name), count(parameters.len() - own, "argument"));
            return Err(type_error(format!("`{name}` takes {takes}, but it was given {}.", given - own)));
        }
        self.spend(keywords.len() * parameters.len() / 8)?;
        self.stack.resize(start + function.slots as usize, Value::Unset);
        for (keyword, value) in keywords.iter().zip(named) {
            let place = parameters.iter().position(|parameter| parameter.name == *keyword);
            match place.map(|place| start + place).filter(|slot| self.stack[*slot] == Value::Unset) {
                Some(slot) => self.stack[slot] = value,
                None => {
                    let (name, keyword) = (self.name(function.name), self.name(*keyword));
                    let fault = if place.is_some() { "was given two values for" } else { "has no parameter" };
                    return Err(type_error(format!("`{name}` {fault} `{keyword}`.")));
                }
            }
        }
        if let Some(Object::Closure { defaults, cells, .. }) = self.object(callee) {
            let with_default = (parameters.len() - defaults.len()..).zip(defaults.iter().copied());
            let shared = function.captured.iter().map(|slot| *slot as usize).zip(cells.iter().copied());
            for (slot, value) in with_default.chain(shared).collect::<SmallVec<[_; 6]>>() {
                if self.stack[start + slot] == Value::Unset {
                    self.stack[start + slot] = value;
                }
            }
        }
        match parameters.iter().zip(&self.stack[start..]).find(|(_, value)| **value == Value::Unset) {
            Some((missing, _)) => Err(type_error(format!(
                "`{}` needs a value for `{}`.",
                self.name(function.name),
                self.name(missing.name)
            ))),
            None => Ok(()),
        }
    }

    #[inline]
    fn enter(&mut self, program: &Program, function: &Function, start: usize) -> Outcome<Value> {
        // A frame with very many slots counts as deep too, which bounds the stack's memory.
        let levels = function.height + 2 + function.slots / 64;
        self.descend(levels)?;
        self.stack.resize(start + function.slots as usize, Value::Unset);
        let (caller, first) = (std::mem::replace(&mut self.frame, start), self.log.len());
        self.calls += 1;
        let flow = self.run(program, &function.body);
        self.calls -= 1;
        self.frame = caller;
        self.depth -= levels;
        let Flow::Return(value) = flow? else {
            return Ok(Value::Null);
        };
        // A call that only looked has logged one entry at most.
        if self.log.len() > first + 1 && !matches!(value, Value::Null) {
            self.write_log(Happening::Answered { first })?;
        }
        Ok(value)
    }
}
