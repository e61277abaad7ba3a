package amazebot2016;

import amazebot2016.utils.Compass;
import java.awt.Point;
import java.io.*;
import java.lang.reflect.*;
import java.time.Duration;
import java.util.*;

/**
 * Calls the methods of a learner's Brain, in the place of the contest's host. Each order is a line:
 *
 *   value NAME                a constant
 *   new X Y GOAL_X GOAL_Y     make a Brain
 *   map NUMBER...             set its map, column by column
 *   call NAME [WAY | X Y]     call a method; the answer is (result, here, map)
 *
 * During a call, each action is an answer too. It is told `ENERGY OK X Y` in return, or `end`.
 */
final class Host {
    /** Unwinds a method when its game ends. It is an Error so that `catch (Exception)` lets it by. */
    private static final class GameOver extends Error {}

    private static final long LOOP_MILLISECONDS = 600; // of processor time, with no action
    private static final int MAX_PRINTED = 1000;
    private static final BufferedReader orders = new BufferedReader(new InputStreamReader(System.in));
    private static final PrintStream answers = System.out;
    private static final StringBuffer printed = new StringBuffer();

    static Point start, goal, position;
    static int energy = 10_000;
    private static volatile long answered;
    private static volatile boolean isWaiting = true;
    private static Class<?> kind;
    private static Object brain;

    public static void main(String[] arguments) throws Exception {
        PrintStream prints = new PrintStream(new KeptPrints());
        System.setOut(prints);
        System.setErr(prints);
        System.setIn(new ByteArrayInputStream(new byte[0]));
        new LoopWatch(Thread.currentThread()).start();
        answer("None");
        while (true) {
            String[] order = listen();
            try {
                kind = Class.forName(arguments[0]);
                answer(obey(order));
            } catch (Throwable error) {
                while (error.getCause() != null) error = error.getCause();
                if (error instanceof GameOver) answer("None");
                else if (error instanceof OutOfMemoryError) fail("this used up all the memory.", error.getStackTrace(), true);
                else fail(describe(error), error.getStackTrace(), false);
            }
        }
    }

    private static String obey(String[] order) throws ReflectiveOperationException {
        if (order[0].equals("value")) {
            Field constant = field(order[1]);
            if (!Modifier.isStatic(constant.getModifiers())) return literal("not a static final int");
            return literal(constant.get(null));
        }
        if (order[0].equals("new")) {
            printed.setLength(0);
            start = point(order, 1);
            goal = point(order, 3);
            energy = 10_000;
            brain = kind.getDeclaredConstructor().newInstance();
            return "None";
        }
        if (order[0].equals("map")) {
            int side = BrainInterface.MAZE_SIZE;
            int[][] map = new int[side][side];
            for (int i = 0; i < side * side; i++) map[i / side][i % side] = Integer.parseInt(order[i + 1]);
            field("map").set(brain, map);
            return "None";
        }
        Object result;
        if (order.length == 2) result = method(order[1]).invoke(brain);
        else if (order.length == 4) result = method(order[1], Point.class).invoke(brain, point(order, 2));
        else result = method(order[1], Compass.class).invoke(brain, Compass.valueOf(order[2].toUpperCase(Locale.ROOT)));
        return literal(Arrays.asList(result, valueIfAny("here"), valueIfAny("map")));
    }

    static boolean act(String action) {
        answer(literal(action));
        String[] percept = listen();
        if (percept[0].equals("end")) throw new GameOver();
        energy = Integer.parseInt(percept[0]);
        position = point(percept, 2);
        return percept[1].equals("1");
    }

    /** A check has no use for notes, and printing them before every action is slow. */
    static void println(Object value) {
        String text = String.valueOf(value);
        if (!text.startsWith("fogwalk:")) System.out.println(text);
    }

    private static Field field(String name) throws NoSuchFieldException {
        Field field = kind.getDeclaredField(name);
        field.setAccessible(true);
        return field;
    }

    private static Object valueIfAny(String name) throws IllegalAccessException {
        try {
            return field(name).get(brain);
        } catch (NoSuchFieldException notAddedYet) {
            return null;
        }
    }

    private static Method method(String name, Class<?>... parameters) throws NoSuchMethodException {
        Method method = kind.getDeclaredMethod(name, parameters);
        method.setAccessible(true);
        return method;
    }

    private static Point point(String[] numbers, int at) {
        return new Point(Integer.parseInt(numbers[at]), Integer.parseInt(numbers[at + 1]));
    }

    /** The value as Python writes it. */
    private static String literal(Object value) {
        if (value == null) return "None";
        if (value instanceof Boolean) return (Boolean) value ? "True" : "False";
        if (value instanceof Integer) return value.toString();
        if (value instanceof Compass) return literal(value.toString().toLowerCase(Locale.ROOT));
        StringBuilder text = new StringBuilder();
        if (value instanceof Point) {
            return text.append('(').append(((Point) value).x).append(',').append(((Point) value).y).append(')').toString();
        }
        if (value instanceof Collection) value = ((Collection<?>) value).toArray();
        if (value.getClass().isArray()) {
            for (int i = 0; i < Array.getLength(value); i++) text.append(literal(Array.get(value, i))).append(',');
            return text.insert(0, '[').append(']').toString();
        }
        for (char c : value.toString().toCharArray()) {
            if (c >= ' ' && c <= '~' && c != '"' && c != '\\') text.append(c);
            else text.append(c == '\n' ? "\\n" : c == '"' ? "'" : " ");
        }
        return text.insert(0, '"').append('"').toString();
    }

    private static String describe(Throwable error) {
        if (error instanceof StackOverflowError) return "this method calls itself without end.";
        if (error instanceof NoSuchFieldException || error instanceof NoSuchMethodException) {
            return "Your class has no " + error.getMessage() + ". Start the lesson again: that adds what is missing.";
        }
        return error.getClass().getSimpleName() + ": " + error.getMessage();
    }

    private static String[] listen() {
        try {
            String[] words = orders.readLine().split(" ");
            isWaiting = false;
            return words;
        } catch (IOException | NullPointerException gone) {
            Runtime.getRuntime().halt(0);
            return null;
        }
    }

    private static synchronized void answer(String value) {
        isWaiting = true;
        answered++;
        answers.println(new StringBuilder("(").append(value).append(',').append(literal(printed)).append(')'));
    }

    /** An error is shown at the learner's innermost line, and a loop at the method that was called. */
    private static void fail(String why, StackTraceElement[] frames, boolean hasLooped) {
        int line = 0;
        for (StackTraceElement frame : frames) {
            if ("Brain.java".equals(frame.getFileName()) && (line == 0 || hasLooped)) line = frame.getLineNumber();
        }
        answer(literal(why) + "," + line + "," + literal(hasLooped));
    }

    /** The latest prints, less the lines of notes. */
    private static final class KeptPrints extends OutputStream {
        private final StringBuilder line = new StringBuilder();

        public void write(int b) {
            if (line.length() < MAX_PRINTED) line.append((char) (b & 255));
            if (b != '\n') return;
            if (line.indexOf("fogwalk:") != 0) printed.append(line);
            printed.delete(0, Math.max(0, printed.length() - MAX_PRINTED));
            line.setLength(0);
        }
    }

    /** It counts processor time, so that a busy computer does not make good code look endless. */
    private static final class LoopWatch extends Thread {
        private final Thread watched;

        LoopWatch(Thread watched) {
            this.watched = watched;
            setDaemon(true);
        }

        public void run() {
            long seen = -1, since = -1;
            while (true) {
                java.util.concurrent.locks.LockSupport.parkNanos(100_000_000);
                if (isWaiting || seen != answered) {
                    seen = answered;
                    since = -1;
                    continue;
                }
                long now = ProcessHandle.current().info().totalCpuDuration().orElse(Duration.ZERO).toMillis();
                if (since < 0) since = now;
                if (now - since > LOOP_MILLISECONDS) {
                    fail("this did not end, so it was stopped. It seems to loop forever.", watched.getStackTrace(), true);
                    return;
                }
            }
        }
    }
}
