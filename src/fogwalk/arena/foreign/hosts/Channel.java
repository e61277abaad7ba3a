package fogwalk;

import java.io.*;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.util.Random;

/** A Java host's private line to fogwalk. The bot gets no input, and its prints go where errors go. */
public final class Channel {
    private static final BufferedReader orders = new BufferedReader(new InputStreamReader(System.in));
    private static final OutputStream answers = new FileOutputStream(FileDescriptor.out);
    private static byte[] reserve = new byte[1 << 20]; // freed to report that memory has run out

    public static void open(String seed) {
        System.setOut(System.err);
        System.setIn(new InputStream() {
            public int read() {
                fail("waited for the keyboard", new Throwable(), "it asked for input");
                return -1;
            }
        });
        try {
            Class<?> holder = Class.forName("java.lang.Math$RandomNumberGeneratorHolder");
            Field dice = holder.getDeclaredField("randomNumberGenerator");
            dice.setAccessible(true);
            ((Random) dice.get(null)).setSeed(Long.parseLong(seed));
        } catch (ReflectiveOperationException | RuntimeException error) {
            // On this Java, Math.random() stays unrepeatable.
        }
    }

    public static String[] order() {
        try {
            return orders.readLine().split(" ");
        } catch (IOException | NullPointerException gone) {
            Runtime.getRuntime().halt(0);
            return null;
        }
    }

    public static void answer(String line) {
        try {
            answers.write(line.concat("\n").getBytes("UTF-8"));
        } catch (IOException gone) {
            Runtime.getRuntime().halt(0);
        }
    }

    public static void fail(String name, Throwable error) {
        reserve = null;
        boolean wrapped = error instanceof InvocationTargetException || error instanceof ExceptionInInitializerError;
        if (wrapped && error.getCause() != null) error = error.getCause();
        fail(error instanceof OutOfMemoryError ? "out of memory" : name, error, error.toString());
    }

    /** Reports a fault at the innermost line that is the bot's own, and ends. */
    public static void fail(String name, Throwable error, String cause) {
        String place = "";
        for (StackTraceElement frame : error.getStackTrace()) {
            if (!frame.getClassName().matches("(java|jdk|sun|fogwalk|amazebot2016)\\..*|wumpusworld\\.(World|BthHost)|U(ci|ic)Host")) {
                place = frame.getFileName() + ", line " + frame.getLineNumber() + ": ";
                break;
            }
        }
        answer("!" + name + "\t" + place + cause.replaceAll("\\s", " "));
        Runtime.getRuntime().halt(1);
    }
}
