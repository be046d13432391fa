//! Java's rules on overriding, on abstract methods and on private members.

use super::body::unsupported;
use super::lexer::{Origin, is_among};
use super::modifiers::Access;
use super::outline::{ClassIndex, Declared, Method, MethodIndex, Outline};
use super::types::Type;
use crate::script::{Outcome, ScriptError, Span};

impl Outline<'_> {
    /// Processing makes a method `public`, unless it says otherwise.
    fn access_of(&self, method: &Declared<'_>) -> Access {
        match method.modifiers.access {
            Access::Package if self.is_sketch() => Access::Public,
            access => access,
        }
    }

    /// The method with the signature of `method` that a class declares or inherits.
    fn version_in(&self, class: ClassIndex, method: &Method<'_>) -> Option<&Method<'_>> {
        let owners = self.lineage(class).filter_map(|class| self.classes[class].methods.get(method.head.name.text));
        owners.flatten().map(|index| &self.methods[*index]).find(|other| other.signature == method.signature)
    }

    pub fn check_override(&self, index: MethodIndex) -> Outcome<()> {
        let (method, new) = (&self.methods[index], &self.methods[index].head);
        let base = self.classes[method.owner].base.filter(|_| method.owner != self.sketch);
        let old = base.and_then(|base| self.version_in(base, method)).map(|old| &old.head);
        let Some(old) = old.filter(|old| old.modifiers.access != Access::Private) else {
            return self.check_new_method(method);
        };
        let is_unknown = [&new.ty, &old.ty].iter().any(|ty| matches!(ty, Type::Unknown(_)));
        let fits = new.ty == old.ty || !new.ty.is_primitive() && (is_unknown || self.widens(&new.ty, &old.ty));
        let what = format!("This `{}` cannot replace the one that its class inherits.", new.name.text);
        let error = ScriptError::compile(new.name.span, what);
        if !fits || new.modifiers.is_static != old.modifiers.is_static || old.modifiers.is_final {
            return Err(error.fix("Start both in the same way, or use another name."));
        }
        if self.access_of(new) < self.access_of(old) {
            return Err(error.fix("Make it `public`."));
        }
        Ok(())
    }

    /// A method that replaces none that Framestep knows must not claim to, unless it may replace another.
    fn check_new_method(&self, method: &Method<'_>) -> Outcome<()> {
        let is_partly_known = |class: ClassIndex| self.classes[class].is_open || class == self.sketch;
        let may_replace = self.lineage(method.owner).any(is_partly_known)
            || is_among(method.head.name.text, "hashCode clone finalize");
        if !method.head.modifiers.has_override || may_replace {
            return Ok(());
        }
        let what = format!("`{}` has `@Override`, but its class inherits no such method.", method.signature);
        Err(ScriptError::compile(method.head.name.span, what).fix("Check its name and its parameters."))
    }

    /// Checks what is true of a class as a whole, and the methods that have no body.
    pub fn check_class(&self, index: ClassIndex) -> Outcome<()> {
        let class = &self.classes[index];
        let error = |what: String| ScriptError::compile(self.tokens[class.place].span, what);
        if let Some(base) = class.base.map(|base| &self.classes[base]).filter(|base| base.modifiers.is_final) {
            return Err(error(format!("`{}` is `final`, so no class can extend it.", base.name)));
        }
        let owners = self.lineage(index).map(|owner| &self.classes[owner]);
        for method in
            owners.filter(|owner| owner.modifiers.is_abstract).flat_map(|owner| owner.methods.values().flatten())
        {
            let version = self.version_in(index, &self.methods[*method]);
            if let Some(missing) = version.filter(|it| it.head.modifiers.is_abstract && !class.modifiers.is_abstract) {
                let what = format!("`{}` has no `{}` of its own.", class.name, missing.signature);
                return Err(error(what).fix("Write that method, or make the class `abstract`."));
            }
        }
        for own in class.methods.values().flatten().filter(|own| self.methods[**own].head.modifiers.is_abstract) {
            let Method { head, parameters, .. } = &self.methods[*own];
            if !class.modifiers.is_abstract || head.modifiers.is_static || head.modifiers.access == Access::Private {
                let what = format!("`{}` cannot be `abstract`.", head.name.text);
                return Err(ScriptError::compile(head.name.span, what).fix("Give it a body."));
            }
            for declared in parameters.iter().chain([head]) {
                self.require(&declared.ty, declared.written.token().span)?;
            }
            self.check_override(*own)?;
        }
        Ok(())
    }

    /// Whether code in `user` may have a member of `owner`, which it has found by way of the class `through`.
    pub fn require_access(
        &self,
        member: &Declared<'_>,
        [owner, through, user]: [ClassIndex; 3],
        span: Span,
    ) -> Outcome<()> {
        if member.modifiers.access != Access::Private || member.name.origin == Origin::Library {
            return Ok(());
        }
        let outermost = |class| self.scopes(class).take_while(|scope| *scope != self.sketch).last();
        if !self.is_sketch() && owner != self.sketch && outermost(owner) != outermost(user) {
            let what =
                format!("`{}` is `private`, so only `{}` can use it.", member.name.text, self.classes[owner].name);
            return Err(ScriptError::compile(span, what).fix("Remove `private`."));
        }
        // It is not inherited, so the name may be wrong, or may mean something further out.
        if through != owner {
            return Err(unsupported("code that needs a `private` member of a base class", span));
        }
        Ok(())
    }
}
