//! `import`, as an assignment for each name.

use super::Parser;
use crate::script::ir::Expr;
use crate::script::python::runtime::{self, syntax};
use crate::script::python::tree::assign;
use crate::script::{Outcome, Span, Value};

impl Parser<'_> {
    pub(super) fn import(&mut self) -> Outcome<Vec<Expr>> {
        let start = self.advance();
        let mut bindings = Vec::new();
        if start.text == "import" {
            loop {
                let path = self.path()?;
                let package = path.split('.').next().unwrap_or_default();
                let module = self.module(if self.is("as") { &path } else { package }, start.span)?;
                bindings.push(self.binding(package, module)?);
                if !self.eat(",") {
                    return Ok(bindings);
                }
            }
        }
        let mut path = String::new();
        while self.is(".") || self.is("...") {
            path += self.advance().text;
        }
        if path.is_empty() || !self.is("import") {
            path += &self.path()?;
        }
        self.expect("import")?;
        let module = self.module(&path, start.span)?;
        if self.eat("*") {
            self.is_open |= path != "math";
            for name in runtime::names_in_module(&path) {
                let member = Expr::Field(Box::new(module.clone()), self.symbol(name));
                bindings.push(self.binding(name, member)?);
            }
            return Ok(bindings);
        }
        let is_bracketed = self.eat("(");
        loop {
            let name = self.name()?;
            let member = Expr::Field(Box::new(module.clone()), self.symbol(name));
            bindings.push(self.binding(name, member)?);
            if !self.eat(",") || is_bracketed && self.is(")") {
                break;
            }
        }
        if is_bracketed {
            self.expect(")")?;
        }
        Ok(bindings)
    }

    fn path(&mut self) -> Outcome<String> {
        let mut path = self.name()?.to_owned();
        while self.eat(".") {
            path = path + "." + self.name()?;
        }
        Ok(path)
    }

    fn module(&mut self, path: &str, start: Span) -> Outcome<Expr> {
        if syntax::MODULES.contains(&path) {
            return Ok(Expr::Constant(Value::Module(self.symbol(path))));
        }
        self.unsupported(self.since(start), &format!("the module `{}`", crate::base::text::one_line(path, 40)))
    }

    /// Stores `value` under `name`, or under the name after an `as`.
    fn binding(&mut self, name: &str, value: Expr) -> Outcome<Expr> {
        let name = self.symbol(name);
        let target = if self.eat("as") { self.bound_name()? } else { self.bind(name, self.peek().span)? };
        Ok(assign(target, value))
    }
}
