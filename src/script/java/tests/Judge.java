import java.io.*;
import java.lang.reflect.*;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.*;
import java.util.*;
import javax.tools.*;

/** Compiles every `cN.java` in a folder, runs its `Case.run()` if it has one, and writes what happened to `cN.txt`. */
public class Judge {
  public static void main(String[] arguments) throws Exception {
    Path folder = Path.of(arguments[0]);
    JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
    StandardJavaFileManager files = javac.getStandardFileManager(null, null, StandardCharsets.UTF_8);
    List<String> options = List.of("-d", folder.toString(), "-proc:none", "-Xmaxerrs", "1000000", "-nowarn",
        "-XDshould-stop.ifError=FLOW", "-XDstringConcat=inline");
    Set<File> left = new TreeSet<>(List.of(folder.toFile().listFiles()));
    // One wrong file stops javac from writing any, so the wrong ones are taken out until none is left.
    for (boolean isClean = false; !isClean && !left.isEmpty(); ) {
      DiagnosticCollector<JavaFileObject> found = new DiagnosticCollector<>();
      isClean = javac.getTask(null, files, found, options, null, files.getJavaFileObjectsFromFiles(left)).call();
      int before = left.size();
      for (Diagnostic<? extends JavaFileObject> one : found.getDiagnostics()) {
        if (one.getKind() != Diagnostic.Kind.ERROR) continue;
        File file = new File(one.getSource().toUri());
        if (left.remove(file)) answer(file, "refused\nline " + one.getLineNumber() + ": " + one.getMessage(null));
      }
      if (!isClean && left.size() == before) throw new IllegalStateException("javac failed with no error");
    }
    ClassLoader loader = new URLClassLoader(new URL[] {folder.toUri().toURL()});
    for (File file : left) {
      ByteArrayOutputStream printed = new ByteArrayOutputStream();
      System.setOut(new PrintStream(printed, true, StandardCharsets.UTF_8));
      String ending = "ended";
      if (Files.readString(file.toPath()).endsWith("// run")) {
        Class<?> subject = loader.loadClass(file.getName().replace(".java", ".Case"));
        var run = subject.getDeclaredMethod("run");
        var constructor = Modifier.isStatic(run.getModifiers()) ? null : subject.getDeclaredConstructor();
        run.setAccessible(true);
        if (constructor != null) constructor.setAccessible(true);
        try {
          run.invoke(constructor == null ? null : constructor.newInstance());
        } catch (InvocationTargetException | ExceptionInInitializerError thrown) {
          Throwable cause = thrown;
          while (cause.getCause() != null) cause = cause.getCause();
          ending = cause.getClass().getSimpleName();
        }
      }
      answer(file, ending + "\n" + printed.toString(StandardCharsets.UTF_8).replace("\r\n", "\n"));
    }
  }

  static void answer(File file, String text) throws IOException {
    Files.writeString(Path.of(file.getPath().replaceAll("java$", "txt")), text);
  }
}
