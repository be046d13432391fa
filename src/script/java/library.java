// The library, as far as Framestep has it. types.rs knows the first eleven classes by their places.
// A native method that natives.rs lacks is one that Framestep cannot run. A final class lists every overload.
// A method with a body must be private in a class whose objects are not instances, so that it is called directly.

class Object {
  public native boolean equals(Object other);
  public native String toString();
}

class String {
  native int length();
  native boolean isEmpty();
  native char charAt(int place);
  native String substring(int start);
  native String substring(int start, int end);
  native boolean contains(String part);
  native boolean startsWith(String part);
  native boolean endsWith(String part);
  native String[] split(String pattern);
  static native String join(String between, String... parts);
  static native String join(String between, List<String> parts);
  static String valueOf(Object value) { return "" + value; }
}

abstract class List<E> {
  native int size();
  native boolean isEmpty();
  native E get(int place);
  native E set(int place, E item);
  native boolean contains(Object item);
  native int indexOf(Object item);
  native boolean add(E item);
  native void add(int place, E item);
  native boolean addAll(List<E> items);
  native E remove(int place);
  private boolean remove(Object item) {
    int place = indexOf(item);
    if (place >= 0) remove(place);
    return place >= 0;
  }
  native int lastIndexOf(Object item);
  native boolean removeAll(List<Object> items);
  native void clear();
}

class ArrayList<E> extends List<E> {
  ArrayList();
  ArrayList(int capacity);
  ArrayList(List<E> items);
}

class PApplet {
  static final float PI = (float) Math.PI, HALF_PI = PI / 2, QUARTER_PI = PI / 4, TWO_PI = PI * 2, TAU = TWO_PI;
  static native void print(Object a);
  static native void println();
  static native void println(Object a);
  static int abs(int n) { return n < 0 ? -n : n; }
  static float abs(float n) { return n < 0 ? -n : n; }
  static int min(int a, int b) { return a < b ? a : b; }
  static int max(int a, int b) { return a > b ? a : b; }
  static float min(float a, float b) { return a < b ? a : b; }
  static float max(float a, float b) { return a > b ? a : b; }
  static int min(int a, int b, int c) { return min(min(a, b), c); }
  static int max(int a, int b, int c) { return max(max(a, b), c); }
  static float min(float a, float b, float c) { return min(min(a, b), c); }
  static float max(float a, float b, float c) { return max(max(a, b), c); }
  static int constrain(int n, int low, int high) { return n < low ? low : n > high ? high : n; }
  static float constrain(float n, float low, float high) { return n < low ? low : n > high ? high : n; }
  static int ceil(float n) { return (int) Math.ceil(n); }
  static int floor(float n) { return (int) Math.floor(n); }
  static int round(float n) { return Math.round(n); }
  static float sq(float n) { return n * n; }
  static float sqrt(float n) { return (float) Math.sqrt(n); }
  static float pow(float n, float power) { return (float) Math.pow(n, power); }
  static float sin(float angle) { return (float) Math.sin(angle); }
  static float cos(float angle) { return (float) Math.cos(angle); }
  static float tan(float angle) { return (float) Math.tan(angle); }
  static float asin(float n) { return (float) Math.asin(n); }
  static float acos(float n) { return (float) Math.acos(n); }
  static float atan(float n) { return (float) Math.atan(n); }
  static float atan2(float y, float x) { return (float) Math.atan2(y, x); }
  static float exp(float n) { return (float) Math.exp(n); }
  static float log(float n) { return (float) Math.log(n); }
  static float degrees(float radians) { return radians * (180 / PI); }
  static float radians(float degrees) { return degrees * (PI / 180); }
  static float mag(float x, float y) { return sqrt(x * x + y * y); }
  static float dist(float x1, float y1, float x2, float y2) { return mag(x2 - x1, y2 - y1); }
  static float lerp(float from, float to, float share) { return from + (to - from) * share; }
  static float map(float n, float a, float b, float c, float d) { return lerp(c, d, (n - a) / (b - a)); }
  static float norm(float n, float from, float to) { return (n - from) / (to - from); }
  static int parseInt(char letter) { return letter; }
  static int parseInt(float n) { return (int) n; }
  static int parseInt(boolean truth) { return truth ? 1 : 0; }
  static native int parseInt(double n);
  static native int parseInt(Object other);
  static float parseFloat(int n) { return n; }
  static native float parseFloat(double n);
  static native float parseFloat(Object other);
}

class Boolean {}

class Character {}

class Integer {
  static final int MAX_VALUE = 0x7fffffff, MIN_VALUE = 0x80000000, SIZE = 32, BYTES = 4;
  static int min(int a, int b) { return Math.min(a, b); }
  static int max(int a, int b) { return Math.max(a, b); }
  static int compare(int a, int b) { return a < b ? -1 : a == b ? 0 : 1; }
  static int signum(int n) { return compare(n, 0); }
  static Integer valueOf(int n) { return n; }
  static native Integer valueOf(String text);
}

class Long {
  static final long MAX_VALUE = 0x7fffffffffffffffL, MIN_VALUE = 0x8000000000000000L;
}

class Float {
  static final float POSITIVE_INFINITY = 1f / 0, NEGATIVE_INFINITY = -1f / 0, NaN = 0f / 0;
  static final float MAX_VALUE = 3.4028235e38f, MIN_VALUE = 1.4e-45f, MIN_NORMAL = 1.17549435e-38f;
  static final int MAX_EXPONENT = 127, MIN_EXPONENT = -126, SIZE = 32, BYTES = 4;
  static int compare(float a, float b) { return Double.compare(a, b); }
  static boolean isNaN(float n) { return n != n; }
  static boolean isInfinite(float n) { return Math.abs(n) > MAX_VALUE; }
  static boolean isFinite(float n) { return Math.abs(n) <= MAX_VALUE; }
}

class Double {
  static final double POSITIVE_INFINITY = 1.0 / 0, NEGATIVE_INFINITY = -1.0 / 0, NaN = 0.0 / 0;
  static final double MAX_VALUE = 1.7976931348623157e308, MIN_VALUE = 4.9e-324, MIN_NORMAL = 2.2250738585072014e-308;
  static final int MAX_EXPONENT = 1023, MIN_EXPONENT = -1022, SIZE = 64, BYTES = 8;
  static int compare(double a, double b) {
    if (a != a || b != b) return a == a ? -1 : b == b ? 1 : 0;
    return a < b ? -1 : a > b ? 1 : a == 0 && 1 / a != 1 / b ? compare(1 / a, 1 / b) : 0;
  }
  static boolean isNaN(double n) { return n != n; }
  static boolean isInfinite(double n) { return Math.abs(n) > MAX_VALUE; }
  static boolean isFinite(double n) { return Math.abs(n) <= MAX_VALUE; }
}

final class Math {
  static final double PI = 3.141592653589793, E = 2.718281828459045;
  static native int abs(int n);
  static native long abs(long n);
  static native float abs(float n);
  static native double abs(double n);
  static native int min(int a, int b);
  static native long min(long a, long b);
  static native float min(float a, float b);
  static native double min(double a, double b);
  static native int max(int a, int b);
  static native long max(long a, long b);
  static native float max(float a, float b);
  static native double max(double a, double b);
  static native int round(float n);
  static native long round(double n);
  static native float copySign(float size, float sign);
  static native double copySign(double size, double sign);
  static float signum(float n) { return n > 0 ? 1 : n < 0 ? -1 : n; }
  static double signum(double n) { return n > 0 ? 1 : n < 0 ? -1 : n; }
  static int floorDiv(int a, int b) { return a / b - (a % b != 0 && (a ^ b) < 0 ? 1 : 0); }
  static long floorDiv(long a, long b) { return a / b - (a % b != 0 && (a ^ b) < 0 ? 1 : 0); }
  static int floorMod(int a, int b) { return a - floorDiv(a, b) * b; }
  static int floorMod(long a, int b) { return (int) (a - floorDiv(a, b) * b); }
  static long floorMod(long a, long b) { return a - floorDiv(a, b) * b; }
  static double toRadians(double degrees) { return degrees * (PI / 180); }
  static double toDegrees(double radians) { return radians * (180 / PI); }
  static native double floor(double n);
  static native double ceil(double n);
  static native double rint(double n);
  static native double sqrt(double n);
  static native double pow(double n, double power);
  static native double hypot(double x, double y);
  static native double sin(double angle);
  static native double cos(double angle);
  static native double tan(double angle);
  static native double asin(double n);
  static native double acos(double n);
  static native double atan(double n);
  static native double atan2(double y, double x);
  static native double exp(double n);
  static native double log(double n);
  static native double log10(double n);
  static native double cbrt(double n);
}

class System {
  static class out {
    static native void print(Object value);
    static native void println();
    static native void println(Object value);
  }
}

class Arrays {
  static native List asList(Object... items);
}

class PVector {
  float x, y, z;
  PVector() {}
  PVector(float x, float y) { set(x, y, 0); }
  PVector(float x, float y, float z) { set(x, y, z); }
  PVector set(float x, float y, float z) {
    this.x = x;
    this.y = y;
    this.z = z;
    return this;
  }
  PVector set(float x, float y) { return set(x, y, 0); }
  PVector set(PVector v) { return set(v.x, v.y, v.z); }
  native PVector set(float[] values);
  PVector get() { return copy(); }
  native float[] get(float[] values);
  PVector copy() { return new PVector(x, y, z); }
  PVector add(PVector v) { return set(x + v.x, y + v.y, z + v.z); }
  PVector sub(PVector v) { return set(x - v.x, y - v.y, z - v.z); }
  PVector add(float dx, float dy) { return set(x + dx, y + dy, z); }
  PVector sub(float dx, float dy) { return set(x - dx, y - dy, z); }
  PVector add(float dx, float dy, float dz) { return set(x + dx, y + dy, z + dz); }
  PVector sub(float dx, float dy, float dz) { return set(x - dx, y - dy, z - dz); }
  static native PVector add(PVector a, PVector b, PVector target);
  static native PVector sub(PVector a, PVector b, PVector target);
  PVector lerp(PVector v, float share) { return add(sub(v, this).mult(share)); }
  PVector lerp(float x, float y, float z, float share) { return lerp(new PVector(x, y, z), share); }
  static PVector lerp(PVector a, PVector b, float share) { return a.copy().lerp(b, share); }
  float[] array() { return new float[] {x, y, z}; }
  PVector cross(PVector v) { return new PVector(y * v.z - v.y * z, z * v.x - v.z * x, x * v.y - v.x * y); }
  PVector mult(float n) { return set(x * n, y * n, z * n); }
  PVector div(float n) { return set(x / n, y / n, z / n); }
  static PVector add(PVector a, PVector b) { return a.copy().add(b); }
  static PVector sub(PVector a, PVector b) { return a.copy().sub(b); }
  static PVector mult(PVector v, float n) { return v.copy().mult(n); }
  static PVector div(PVector v, float n) { return v.copy().div(n); }
  static float dot(PVector a, PVector b) { return a.dot(b); }
  static float dist(PVector a, PVector b) { return a.dist(b); }
  float dot(PVector v) { return x * v.x + y * v.y + z * v.z; }
  float dist(PVector v) { return sub(this, v).mag(); }
  float magSq() { return dot(this); }
  float mag() { return (float) Math.sqrt(magSq()); }
  float heading() { return (float) Math.atan2(y, x); }
  PVector normalize() { return mag() == 0 ? this : div(mag()); }
  PVector setMag(float size) { return normalize().mult(size); }
  PVector limit(float most) { return magSq() > most * most ? setMag(most) : this; }
  String toString() { return "[ " + x + ", " + y + ", " + z + " ]"; }
  boolean equals(Object other) {
    return other instanceof PVector && x == ((PVector) other).x && y == ((PVector) other).y && z == ((PVector) other).z;
  }
}
