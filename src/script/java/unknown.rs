//! Tells a name that is wrong from one that may be right, but that Framestep does not have.

use super::body::Body;
use super::lexer::{Origin, Token, is_among};
use super::outline::ClassIndex;
use super::reader::Reader;
use super::types::{LIST, PAPPLET, unsupported_name};
use crate::script::ScriptError;

/// Those of Processing's other names that could be taken for a slip.
const PROCESSING: &str = "width height displayWidth displayHeight pixelWidth pixelHeight pixels focused frameCount \
    frameRate key keyCode keyPressed mouseButton mousePressed mouseX mouseY pmouseX pmouseY g surface args frame \
    LEFT RIGHT UP DOWN TOP BOTTOM CENTER CORNER CORNERS RADIUS CODED SHIFT CONTROL ALT ENTER RETURN TAB ESC BACKSPACE \
    DELETE CLOSE RGB HSB X Y Z EPSILON MAX_FLOAT MIN_FLOAT MAX_INT MIN_INT THIRD_PI DEG_TO_RAD RAD_TO_DEG \
    alpha append arc background beginShape bezier blue box brightness camera circle clear color concat copy cursor \
    curve day delay ellipse ellipseMode endShape exit expand fill filter get green hex hour hue image imageMode join \
    lerpColor line link loadImage loadStrings loop match millis minute month nf noCursor noFill noLoop noStroke noTint \
    noise norm point pop popMatrix printArray push pushMatrix quad random randomSeed rect rectMode red redraw reverse \
    rotate save scale second set shape shorten size smooth sort splice split square start stop str stroke strokeWeight \
    subset text textAlign textFont textSize textWidth tint translate triangle trim vertex year \
    applyMatrix arrayCopy binary blend blendMode colorMode createFont createGraphics createImage createShape curveVertex \
    fullScreen lights loadFont loadPixels loadShape loadTable mask matchAll nfc nfp nfs parseBoolean parseByte parseChar \
    randomGaussian requestImage resetMatrix rotateX rotateY rotateZ saturation saveFrame saveStrings shearX shearY sphere \
    splitTokens strokeCap strokeJoin textMode texture thread unbinary unhex updatePixels \
    platform finished looping pixelDensity windowX windowY keyEvent mouseEvent choice clip debug die draw edge hint launch \
    normal pause resume screenX screenY setSize settings setup keyReleased keyTyped ADD ARROW BOX BREAK CLAMP CROSS DIAMETER \
    GROUP HAND LINE LINES MOVE NORMAL OPEN OTHER PATH POINT POINTS RECT REPEAT ROUND SCREEN SPAN SQUARE TEXT THRESHOLD WAIT";
/// The methods of a list that library.java lacks.
const OF_A_LIST: &str = "addFirst addLast containsAll copyOf ensureCapacity forEach getFirst getLast iterator listIterator \
    of parallelStream removeFirst removeIf removeLast removeRange replaceAll retainAll reversed sort spliterator stream \
    subList toArray trimToSize";
const OF_EVERY_OBJECT: &str = "getClass hashCode clone notify notifyAll wait";
/// The most names that are compared with one that is not known.
const MOST_COMPARED: usize = 100;
/// The most such comparisons in a lazy program, which goes on after each.
const MOST_SEARCHES: u32 = 200;

impl<'a> Body<'_, 'a> {
    fn names_in(&self, class: ClassIndex, is_call: bool) -> impl Iterator<Item = &'a str> {
        let outline = self.outline;
        outline.lineage(class).flat_map(move |class| {
            let class = &outline.classes[class];
            let methods = class.methods.keys().filter(|name| !name.starts_with('<')).take(if is_call {
                MOST_COMPARED
            } else {
                0
            });
            methods.chain(class.fields.keys().take(if is_call { 0 } else { MOST_COMPARED })).copied()
        })
    }

    fn is_open(&self, class: ClassIndex) -> bool {
        self.outline.lineage(class).any(|class| self.outline.classes[class].is_open)
    }

    /// Whether a class may have a method of this name that Framestep does not see.
    pub fn may_inherit(&self, class: ClassIndex, name: &str) -> bool {
        self.is_open(class) || self.outline.extends(class, PAPPLET) && is_among(name, PROCESSING)
    }

    /// The error for the name at `place`, which has no `.` before it.
    pub fn not_known(&self, place: Reader<'a>) -> Box<ScriptError> {
        let (outline, name, next) = (self.outline, place.token(), place.ahead(1).text);
        let is_capital = name.text.starts_with(char::is_uppercase);
        let is_class = matches!(next, "." | "::") && (is_capital || is_among(name.text, "java javax processing"));
        // Processing's own `platform` is a number, so one with a `.` after it is a slip.
        let is_processings =
            outline.is_sketch() && is_among(name.text, PROCESSING) && (name.text, next) != ("platform", ".");
        let is_foreign = is_processings && (next == "(" || is_capital) || is_among(name.text, OF_EVERY_OBJECT);
        let searches = self.linker.searches.replace(self.linker.searches.get() + 1);
        if is_class
            || is_foreign
            || searches > MOST_SEARCHES && outline.source.is_lazy
            || outline.scopes(self.class).any(|scope| self.is_open(scope))
        {
            return unsupported_name(name);
        }
        let locals = self.locals.iter().map(|local| local.name).filter(|_| next != "(");
        let members = outline.scopes(self.class).flat_map(|scope| self.names_in(scope, next == "("));
        let words = ["true", "false", "null", "return", "break", "else"].into_iter().filter(|_| next != "(");
        let is_as_long = |other: &&str| other.len().abs_diff(name.text.len()) <= 1 + other.len().min(name.text.len());
        let known: Vec<&str> = locals.chain(members).chain(words).filter(is_as_long).take(MOST_COMPARED).collect();
        if is_processings {
            return unsupported_name(name).suggesting(name.text, &known);
        }
        let error =
            ScriptError::compile(name.span, format!("`{}` is not known.", name.text)).suggesting(name.text, &known);
        if outline.scopes(self.class).any(|scope| !outline.methods_in(scope, name.text).is_empty()) {
            return error.fix("To call the function, put `(…)` after it.");
        }
        match error.remedy.is_empty() {
            true if outline.is_sketch() && (next == "(" || is_capital) => unsupported_name(name),
            true => error.fix("Check the spelling, and that it is declared above, inside the same `{…}`."),
            false => error,
        }
    }

    pub fn no_member(&self, class: ClassIndex, name: &Token<'a>, is_call: bool) -> Box<ScriptError> {
        let (outline, owner) = (self.outline, &self.outline.classes[class]);
        let error = ScriptError::compile(name.span, format!("`{}` has no `{}`.", owner.name, name.text));
        let is_list = outline.extends(class, LIST);
        let is_library = if is_list { is_among(name.text, OF_A_LIST) } else { owner.origin == Origin::Library };
        if is_list && is_among(name.text, "length append") {
            return error.fix(if name.text == "length" { "Write `size()`." } else { "Write `add`." });
        }
        if !is_call && !outline.methods_in(class, name.text).is_empty() {
            return error.fix("To call the method, put `(…)` after it.");
        }
        if is_call && outline.field_in(class, name.text).is_some() && !is_library && !self.is_open(class) {
            return error.fix("It is a field, so remove the `(…)`.");
        }
        let known: Vec<&str> = self.names_in(class, is_call).take(MOST_COMPARED).collect();
        let may_exist =
            is_library || class == outline.sketch || self.is_open(class) || is_among(name.text, OF_EVERY_OBJECT);
        match may_exist || outline.class_in(class, name.text).is_some() {
            true if outline.source.is_lazy => unsupported_name(name),
            true => unsupported_name(name).suggesting(name.text, &known),
            false => error.suggesting(name.text, &known),
        }
    }
}
