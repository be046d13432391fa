//! Calls and `new`, with the choice among overloads.

use super::body::{Body, Form, Typed, unsupported};
use super::lexer::{Kind, Origin, Token, is_among};
use super::link::Job;
use super::modifiers::Access;
use super::outline::{CONSTRUCTOR, ClassIndex, MethodIndex};
use super::primary::{is_variable, needs_an_object};
use super::reader::PRIMITIVES;
use super::types::{ANY, ARRAY_LIST, LIST, PAPPLET, Type, unsupported_name};
use super::{natives, runtime};
use crate::base::text::count;
use crate::script::ir::{Call, Expr};
use crate::script::{Outcome, ScriptError, Span};

impl<'a> Body<'_, 'a> {
    pub fn arguments(&mut self) -> Outcome<Vec<Typed>> {
        let mut arguments = Vec::new();
        self.reader.expect("(")?;
        while !self.reader.eat(")") {
            if !arguments.is_empty() {
                self.reader.expect(",")?;
            }
            let is_type = self.reader.token().kind == Kind::Word || is_among(self.reader.text(), PRIMITIVES);
            if is_type && self.reader.ahead(1).kind == Kind::Word {
                let error = ScriptError::compile(
                    self.reader.token().span,
                    "A type does not belong in a call, or a `,` is missing.",
                );
                return Err(error.fix("Give only the values, with `,` between them."));
            }
            arguments.push(self.value()?);
        }
        Ok(arguments)
    }

    /// A call with no `.` before it.
    pub fn plain_call(&mut self) -> Outcome<Typed> {
        let (outline, start) = (self.outline, self.reader);
        let name = self.reader.take();
        let found = |scope| Some((scope, outline.methods_in(scope, name.text))).filter(|(_, all)| !all.is_empty());
        let (scope, overloads) = match name.text {
            "int" => (PAPPLET, outline.methods_in(PAPPLET, "parseInt")),
            "float" => (PAPPLET, outline.methods_in(PAPPLET, "parseFloat")),
            _ => outline.scopes(self.class).find_map(found).ok_or_else(|| self.not_known(start))?,
        };
        let arguments = self.arguments()?;
        if arguments.len() > 1 && overloads.iter().all(|index| self.is_print(*index)) {
            let arguments = arguments.into_iter().map(|argument| argument.expr).collect();
            return self.invoke(overloads[0], None, arguments, &ANY, name.span);
        }
        let (method, arguments) =
            self.choose(&overloads, arguments, &ANY, name).map_err(|error| self.or_inherited(error, scope, name))?;
        self.require_method(method, scope, name)?;
        self.require_sketch(outline.methods[method].head.modifiers, name)?;
        let is_static = outline.methods[method].head.modifiers.is_static;
        let receiver = if is_static { None } else { Some(self.this(scope, name)?.expr) };
        self.invoke(method, receiver, arguments, &ANY, name.span)
    }

    /// Processing's `print` and `println` take any number of values.
    fn is_print(&self, index: MethodIndex) -> bool {
        let method = &self.outline.methods[index];
        method.owner == PAPPLET && is_among(method.head.name.text, "print println")
    }

    fn require_method(&self, index: MethodIndex, through: ClassIndex, name: &Token<'a>) -> Outcome<()> {
        let method = &self.outline.methods[index];
        self.outline.require_access(&method.head, [method.owner, through, self.class], name.span)
    }

    /// An overload that fits may be among those that a class inherits and Framestep does not have.
    fn or_inherited(&self, error: Box<ScriptError>, scope: ClassIndex, name: &Token<'a>) -> Box<ScriptError> {
        if self.may_inherit(scope, name.text) { unsupported_name(name) } else { error }
    }

    /// A call after the `.` of an object, or of a class if there is no `receiver`.
    pub fn method_call(
        &mut self,
        receiver: Option<Typed>,
        class: ClassIndex,
        name: &Token<'a>,
        start: Span,
    ) -> Outcome<Typed> {
        let is_inherited = self.reader.moved_to(self.reader.at - 3).is("super");
        let overloads = self.outline.methods_in(class, name.text);
        if overloads.is_empty() {
            return Err(self.no_member(class, name, true));
        }
        let arguments = self.arguments()?;
        if name.text == "asList" && self.outline.classes[class].origin == Origin::Library {
            return self.as_list(arguments, self.reader.since(start));
        }
        let item = receiver.as_ref().and_then(|receiver| self.outline.item_of(&receiver.ty)).unwrap_or(ANY);
        let (index, mut arguments) =
            self.choose(&overloads, arguments, &item, name).map_err(|error| self.or_inherited(error, class, name))?;
        self.require_method(index, class, name)?;
        let method = &self.outline.methods[index];
        let receiver = match (receiver.map(|receiver| receiver.expr), method.head.modifiers.is_static) {
            (None, false) => return Err(needs_an_object(name)),
            (Some(receiver), true) if !is_variable(&receiver) => {
                return Err(unsupported("a static method of a result", name.span));
            }
            (_, true) => None,
            (Some(_), _) if is_inherited && method.body.is_none() => return Err(unsupported_name(name)),
            (Some(this), _) if is_inherited => {
                arguments.insert(0, this);
                None
            }
            (receiver, _) => receiver,
        };
        self.invoke(index, receiver, arguments, &item, start)
    }

    /// `Arrays.asList` gives the array itself, which acts as a list that cannot change its size.
    fn as_list(&mut self, mut arguments: Vec<Typed>, span: Span) -> Outcome<Typed> {
        let (item, expr) = match &arguments[..] {
            [Typed { ty: Type::Array(item), .. }] if item.is_reference() => {
                ((**item).clone(), Expr::Native(&runtime::NOT_NULL, vec![arguments.remove(0).expr]))
            }
            [first, rest @ ..] if first.ty != Type::Null && rest.iter().all(|other| other.ty == first.ty) => (
                first.ty.boxed(),
                Expr::Sequence(&runtime::ARRAY, arguments.into_iter().map(|item| item.expr).collect()),
            ),
            _ => return Err(unsupported("this use of `asList`", span)),
        };
        Ok(Typed { form: Form::Statement, ..Typed::new(expr, Type::list_of_inferred(LIST, item), span) })
    }

    fn invoke(
        &mut self,
        index: MethodIndex,
        receiver: Option<Expr>,
        mut arguments: Vec<Expr>,
        item: &Type,
        start: Span,
    ) -> Outcome<Typed> {
        let (method, span) = (&self.outline.methods[index], self.reader.since(start));
        let expr = match receiver {
            _ if method.body.is_none() && method.head.name.origin == Origin::Library => {
                let native = natives::find(self.outline.classes[method.owner].name, method.head.name.text);
                let native = native.ok_or_else(|| unsupported(&format!("`{}`", method.signature), span))?;
                Expr::Native(native, receiver.into_iter().chain(arguments).collect())
            }
            Some(receiver) if method.head.modifiers.access != Access::Private => {
                let callee = Expr::Field(Box::new(receiver), self.linker.dispatch(index));
                Expr::Call(Box::new(Call { callee, arguments, keywords: vec![] }))
            }
            receiver => {
                arguments.splice(0..0, receiver.map(|receiver| Expr::Native(&runtime::NOT_NULL, vec![receiver])));
                Expr::Direct(self.linker.reach(Job::Method(index)), arguments)
            }
        };
        self.operand(Typed { form: Form::Statement, ..Typed::new(expr, method.head.ty.holding(item), span) })
    }

    /// The most specific overload that needs no boxing, or else the most specific that does, with its arguments.
    fn choose(
        &self,
        overloads: &[MethodIndex],
        arguments: Vec<Typed>,
        item: &Type,
        name: &Token<'a>,
    ) -> Outcome<(MethodIndex, Vec<Expr>)> {
        let outline = self.outline;
        let sized = overloads.iter().filter(|index| outline.methods[**index].parameters.len() == arguments.len());
        let types =
            |index: MethodIndex| outline.methods[index].parameters.iter().map(|one| one.ty.holding(item)).collect();
        let sized: Vec<(MethodIndex, Vec<Type>)> = sized.map(|index| (*index, types(*index))).collect();
        let given: Vec<Type> = arguments.iter().map(|argument| argument.ty.clone()).collect();
        let origin = |index: MethodIndex| outline.methods[index].head.name.origin;
        let is_library = |index: MethodIndex| origin(index) == Origin::Library;
        let all_fit = |from: &[Type], (index, to): &(MethodIndex, Vec<Type>), may_box: bool| {
            from.iter().zip(to).all(|(from, to)| match (outline.item_of(from), to) {
                // The library only reads the lists that it is given.
                (Some(from), Type::Class(LIST, Some(to))) if is_library(*index) => outline.widens(&from, to),
                _ => outline.widens(from, to) || may_box && outline.converts(from, to),
            })
        };
        let mut phases =
            [false, true].into_iter().map(|may_box| sized.iter().filter(|one| all_fit(&given, one, may_box)).collect());
        let mut fitting: Vec<_> = phases.find(|fitting: &Vec<_>| !fitting.is_empty()).unwrap_or_default();
        // The student's game never had the given functions, so one of those must not win by being more specific.
        if fitting.iter().any(|(index, _)| origin(*index) == Origin::Student) {
            fitting.retain(|(index, _)| origin(*index) != Origin::Given);
        }
        let best = fitting.iter().find(|(_, types)| fitting.iter().all(|other| all_fit(types, other, false)));
        let may_be_unknown = |from: &Type| from.is_reference() || best.is_none();
        if best.is_none_or(|(_, types)| *types != given) {
            for (from, to) in
                sized.iter().flat_map(|(_, types)| given.iter().zip(types)).filter(|(from, _)| may_be_unknown(from))
            {
                outline
                    .require(to, name.span)
                    .map_err(|error| if *from == Type::Null { unsupported_name(name) } else { error })?;
            }
        }
        let is_partial = |index: &MethodIndex| {
            let method = &outline.methods[*index];
            method.is_variadic
                || sized.is_empty() && is_library(*index) && !outline.classes[method.owner].modifiers.is_final
        };
        let (index, types) = match (best, &sized[..]) {
            (Some(best), _) => best,
            _ if !fitting.is_empty() => {
                return Err(ScriptError::compile(
                    name.span,
                    format!("More than one `{}` fits these values.", name.text),
                ));
            }
            _ if overloads.iter().any(is_partial) => {
                return Err(unsupported(&format!("`{}` with {}", name.text, count(given.len(), "value")), name.span));
            }
            _ => return Err(self.no_overload(overloads, &given, item, name)),
        };
        let converted = arguments.into_iter().zip(types).map(|(argument, ty)| match is_library(*index) {
            true => Ok(self.converted(argument, ty).expr),
            false => self.assigned(argument, ty).map(|argument| argument.expr),
        });
        Ok((*index, converted.collect::<Outcome<_>>()?))
    }

    fn no_overload(
        &self,
        overloads: &[MethodIndex],
        given: &[Type],
        item: &Type,
        name: &Token<'a>,
    ) -> Box<ScriptError> {
        let list = |types: &[Type]| {
            let names: Vec<String> = types.iter().map(|ty| self.outline.describe(ty)).collect();
            format!("`({})`", names.join(", "))
        };
        let takes = overloads.iter().rev().take(4).map(|index| {
            list(&self.outline.methods[*index].parameters.iter().map(|one| one.ty.holding(item)).collect::<Vec<_>>())
        });
        let takes = if overloads.is_empty() { list(&[]) } else { takes.collect::<Vec<_>>().join(" or ") };
        ScriptError::compile(name.span, format!("`{}` cannot take {}.", name.text, list(given)))
            .fix(format!("It takes {takes}."))
    }

    pub fn creation(&mut self) -> Outcome<Typed> {
        let start = self.reader.take().span;
        let name = self.reader.token();
        let mut ty = self.read_type()?;
        let is_inferred = self.reader.moved_to(self.reader.at - 2).is("<");
        let Type::Class(index, _) = ty.clone() else {
            return self.require_brackets(&ty).and_then(|()| self.array(ty, start));
        };
        if self.reader.is("[") {
            return self.array(ty, start);
        }
        let (outline, class) = (self.outline, &self.outline.classes[index]);
        if self.reader.is("(") && self.reader.moved_to(self.reader.token().partner).ahead(1).text == "{" {
            return Err(unsupported("a class with no name", name.span));
        }
        if class.modifiers.is_abstract {
            return Err(ScriptError::compile(
                name.span,
                format!("`{}` is abstract, so `new` cannot make one.", class.name),
            ));
        }
        // Beside a class that holds the sketch, the other classes stand alone.
        if outline.classes[outline.sketch].name.is_empty() && outline.is_processing() {
            self.require_sketch(class.modifiers, name)?;
        }
        if let Some(outer) = class.outer.filter(|outer| *outer > outline.sketch && !class.modifiers.is_static) {
            let scope = outline.scopes(self.class).find(|scope| outline.extends(*scope, outer));
            self.require_instance(scope.ok_or_else(|| needs_an_object(name))?, name)?;
        }
        let arguments = self.arguments()?;
        let expr = if index == ARRAY_LIST {
            if let Some(item) = arguments.first().and_then(|list| outline.item_of(&list.ty)).filter(|_| is_inferred) {
                ty = Type::list_of_inferred(ARRAY_LIST, item);
            }
            let (_, arguments) = self.choose(
                &outline.methods_in(index, CONSTRUCTOR),
                arguments,
                &outline.item_of(&ty).unwrap_or(ANY),
                name,
            )?;
            Expr::Native(&natives::NEW_LIST, arguments)
        } else if class.origin == Origin::Library && !class.methods.contains_key(CONSTRUCTOR) {
            return Err(unsupported(&format!("`new {}`", class.name), name.span));
        } else {
            let instance = Expr::New(self.linker.instantiate(index));
            self.construct(index, instance, arguments, name)?
        };
        Ok(Typed { form: Form::Statement, ..Typed::new(expr, ty, self.reader.since(start)) })
    }

    fn require_brackets(&self, ty: &Type) -> Outcome<()> {
        let is_array = self.reader.is("[") || matches!(ty, Type::Array(_));
        if is_array && *ty != Type::Void { Ok(()) } else { Err(self.reader.missing("[")) }
    }

    /// A call of the constructor of `class` that fits the arguments.
    pub fn construct(
        &mut self,
        class: ClassIndex,
        instance: Expr,
        arguments: Vec<Typed>,
        name: &Token<'a>,
    ) -> Outcome<Expr> {
        let overloads = self.outline.methods_in(class, CONSTRUCTOR);
        if overloads.is_empty() && arguments.is_empty() {
            return Ok(Expr::Direct(self.linker.reach(Job::DefaultConstructor(class)), vec![instance]));
        }
        let (index, mut arguments) = self.choose(&overloads, arguments, &ANY, name)?;
        self.require_method(index, class, name)?;
        arguments.insert(0, instance);
        Ok(Expr::Direct(self.linker.reach(Job::Method(index)), arguments))
    }
}
