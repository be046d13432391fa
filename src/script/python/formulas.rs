//! Finds the expressions that the evaluator's short cut for arithmetic may be able to do.

use crate::script::Value;
use crate::script::ir::{Expr, Operator, Part, Statement};

/// Marks the largest parts of some code that are formulas.
pub fn mark(body: &mut Vec<Statement>) {
    mark_parts(vec![Part::Body(body)], false);
}

/// Whether all of the parts are formulas. They are left unmarked if so, and their owner `may_join` them in its own.
fn mark_parts(parts: Vec<Part<'_>>, may_join: bool) -> bool {
    let (mut formulas, mut are_all) = (Vec::new(), may_join);
    for part in parts {
        match part {
            Part::Body(body) => body.iter_mut().for_each(|statement| _ = mark_parts(statement.action.parts(), false)),
            Part::Expr(expression) => {
                let may_join = may_be_formula(expression);
                if mark_parts(expression.parts(), may_join) { formulas.push(expression) } else { are_all = false }
            }
        }
    }
    // A name or a field gains nothing alone, and may be a target or a method.
    formulas.retain(|part| {
        !are_all && !matches!(part, Expr::Constant(_) | Expr::Local(_) | Expr::Global(_) | Expr::Field(..))
    });
    for formula in formulas {
        *formula = Expr::Formula(Box::new(std::mem::replace(formula, Expr::Constant(Value::Null))));
    }
    are_all
}

fn may_be_formula(expression: &Expr) -> bool {
    use Operator::{Add, Divide, Equal, Greater, GreaterOrEqual, Less, LessOrEqual, Multiply, NotEqual, Subtract};
    match expression {
        Expr::Constant(value) => value.number().is_some(),
        Expr::Local(_) | Expr::Global(_) | Expr::Field(..) | Expr::Not(_) | Expr::And(_) | Expr::Or(_) => true,
        Expr::Binary(operator, _) => matches!(
            operator,
            Add | Subtract | Multiply | Divide | Less | LessOrEqual | Greater | GreaterOrEqual | Equal | NotEqual
        ),
        Expr::Native(native, arguments) => {
            matches!((native.name, arguments.len()), ("min" | "max", 2) | ("abs" | "-", 1))
        }
        Expr::Call(call) => call.arguments.is_empty() && matches!(call.callee, Expr::Field(..)),
        _ => false,
    }
}
