package labs;

import com.sun.source.tree.*;
import com.sun.source.util.*;
import java.io.*;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.*;
import java.util.*;
import java.util.regex.Pattern;
import javax.tools.*;

/**
 * Marks sketches with javac, one JVM and Processing's core, and shares nothing with Framestep.
 * Each folder `FOLDER/LAB/NAME` of tabs gets a line: `LAB/NAME`, a colon, and then `not run` or the checks that it failed.
 * The second argument is an empty folder to compile in.
 */
public class Marker {
  static final String GIVEN_SPRITE = """
      class Sprite {
        float center_x, center_y, change_x, change_y, w, h;
        Sprite(float x, float y, float w, float h) { center_x = x; center_y = y; this.w = w; this.h = h; }
        float getLeft() { return center_x - w / 2; }   void setLeft(float x) { center_x = x + w / 2; }
        float getRight() { return center_x + w / 2; }  void setRight(float x) { center_x = x - w / 2; }
        float getTop() { return center_y - h / 2; }    void setTop(float y) { center_y = y + h / 2; }
        float getBottom() { return center_y + h / 2; } void setBottom(float y) { center_y = y - h / 2; }
      }""";
  /** By a pattern that finds the student's own. */
  static final Map<String, String> GIVEN = Map.of(
      "(?m)^\\S.*\\bGRAVITY *=[^=]", "final static float GRAVITY = 0.5;",
      "(?m)^\\S.*\\bMAX_STEP *=[^=]", "final static float MAX_STEP = 8;",
      "class Sprite\\b", GIVEN_SPRITE,
      "boolean checkCollision *\\(", """
          boolean checkCollision(Sprite a, Sprite b) {
            return !(a.center_x + a.w / 2 <= b.center_x - b.w / 2 || a.center_x - a.w / 2 >= b.center_x + b.w / 2
                || a.center_y + a.h / 2 <= b.center_y - b.h / 2 || a.center_y - a.h / 2 >= b.center_y + b.h / 2);
          }""",
      "> checkCollisionList *\\(", """
          ArrayList<Sprite> checkCollisionList(Sprite s, ArrayList<Sprite> all) {
            ArrayList<Sprite> hits = new ArrayList<Sprite>(all);
            hits.removeIf(other -> !checkCollision(s, other));
            return hits;
          }""");
  static final JavaCompiler JAVAC = ToolProvider.getSystemJavaCompiler();

  public static void main(String[] arguments) throws Exception {
    Path folder = Path.of(arguments[0]), built = Path.of(arguments[1]);
    Map<Path, Path> sketches = new LinkedHashMap<>();
    for (Path sketch : Files.walk(folder, 3).filter(Marker::isTab).map(Path::getParent).distinct().sorted().toList()) {
      String name = "p" + sketches.size();
      sketches.put(Files.writeString(built.resolve(name + ".java"), asJava(name, sketch)), sketch);
    }
    Set<Path> compiled = new HashSet<>(sketches.keySet());
    compile(compiled, built);
    ClassLoader loader = new URLClassLoader(new URL[] {built.toUri().toURL()});
    PrintStream out = System.out;
    System.setOut(new PrintStream(OutputStream.nullOutputStream()));
    for (var entry : sketches.entrySet()) {
      String lab = entry.getValue().getParent().getFileName().toString(), mark = "not run";
      if (compiled.contains(entry.getKey())) {
        Class<?> sketch = loader.loadClass(entry.getKey().getFileName().toString().replace(".java", ".Sketch"));
        mark = String.join(" ", new Checks(sketch).failedIn(lab));
      }
      out.println(lab + "/" + entry.getValue().getFileName() + ":" + mark);
    }
  }

  static boolean isTab(Path path) {
    return path.toString().endsWith(".pde");
  }

  /** What Processing's preprocessor, which is not in its core, makes of the tabs. */
  static String asJava(String name, Path sketch) throws IOException {
    String text = "";
    for (Path tab : Files.list(sketch).filter(Marker::isTab).sorted().toList()) text += Files.readString(tab) + "\n";
    for (var given : GIVEN.entrySet()) {
      if (!Pattern.compile(given.getKey()).matcher(text).find()) text += given.getValue() + "\n";
    }
    Pattern anImport = Pattern.compile("(?m)^import .*;");
    String imports = String.join("", anImport.matcher(text).results().map(found -> found.group()).toList());
    text = anImport.matcher(text).replaceAll("")
        .replaceAll("(?<![\\w.])(\\d+\\.\\d*|\\.\\d+)([eE][+-]?\\d+)?+(?![\\w.])", "$0f")
        .replaceAll("#(\\p{XDigit}{6})", "0xff$1")
        .replaceAll("\\bint *\\(", "parseInt(")
        .replaceAll("\\bfloat *\\(", "parseFloat(")
        .replaceAll("\\bcolor\\b(?! *\\()", "int")
        .replaceAll("(?m)^ *(void|boolean|int|float) \\w+ *\\(", "public $0");
    return "package " + name + "; import processing.core.*; import java.util.ArrayList; import java.util.HashMap;"
        + imports + " class Sketch extends PApplet { " + text + "}";
  }

  /** Takes out the files that javac refuses, since one wrong file stops it from writing any. */
  static void compile(Set<Path> files, Path built) throws IOException {
    List<String> options = List.of("-d", built.toString(), "-proc:none", "-Xmaxerrs", "1000000", "-nowarn",
        "-XDshould-stop.ifError=FLOW", "-XDstringConcat=inline");
    for (int round = 0; !files.isEmpty(); round++) {
      DiagnosticCollector<JavaFileObject> found = new DiagnosticCollector<>();
      StandardJavaFileManager disk = JAVAC.getStandardFileManager(null, null, StandardCharsets.UTF_8);
      JavacTask task = (JavacTask) JAVAC.getTask(null, disk, found, options, null, disk.getJavaFileObjectsFromPaths(files));
      if (round == 0) {
        for (CompilationUnitTree unit : task.parse()) guardLoops(unit, Trees.instance(task).getSourcePositions());
      } else if (task.call()) {
        return;
      }
      boolean isAnyRefused = false;
      for (var one : found.getDiagnostics()) {
        if (one.getKind() == Diagnostic.Kind.ERROR && files.remove(Path.of(one.getSource().toUri()))) {
          System.err.println(one);
          isAnyRefused = true;
        }
      }
      if (round > 0 && !isAnyRefused) throw new IllegalStateException("javac failed with no error");
    }
  }

  /** Rewrites the file so that each loop counts its turns. Conditions stay as they are, since javac reads them. */
  static void guardLoops(CompilationUnitTree unit, SourcePositions positions) throws IOException {
    TreeMap<Long, String> additions = new TreeMap<>();
    new TreeScanner<Void, Void>() {
      @Override public Void scan(Tree tree, Void nothing) {
        Tree body = tree instanceof WhileLoopTree loop ? loop.getStatement()
            : tree instanceof DoWhileLoopTree loop ? loop.getStatement()
            : tree instanceof ForLoopTree loop ? loop.getStatement() : null;
        if (body != null && positions.getEndPosition(unit, body) > 0) {
          additions.merge(positions.getStartPosition(unit, body), "{ labs.Checks.countTurn(); ", String::concat);
          additions.merge(positions.getEndPosition(unit, body), "}", String::concat);
        }
        return super.scan(tree, nothing);
      }
    }.scan(unit, null);
    Path file = Path.of(unit.getSourceFile().toUri());
    StringBuilder text = new StringBuilder(Files.readString(file));
    additions.descendingMap().forEach((place, addition) -> text.insert(place.intValue(), addition));
    Files.writeString(file, text);
  }
}
