package amazebot2016;

import fogwalk.Channel;
import java.awt.Point;

/** The host of an AMazeBot bot. Its orders are described in amazebot.py. */
final class Host {
    /** Unwinds the bot when its game ends. It is an Error so that `catch (Exception)` lets it by. */
    private static final class GameOver extends Error {}

    static Point start, goal, position;
    static int energy;
    private static boolean over;

    public static void main(String[] arguments) {
        Channel.open(arguments[1]);
        String fault = "did not build";
        try {
            Class<? extends BotBrain> kind = Class.forName(arguments[0]).asSubclass(BotBrain.class);
            fault = "crashed";
            while (true) {
                Channel.answer("ready");
                play(kind);
            }
        } catch (Throwable error) {
            Channel.fail(fault, error);
        }
    }

    private static void play(Class<? extends BotBrain> kind) throws ReflectiveOperationException {
        String[] places = Channel.order();
        start = point(places, 0);
        goal = point(places, 2);
        over = false;
        listen();
        try {
            kind.getDeclaredConstructor().newInstance().run();
            if (!over) act("stop");
        } catch (Throwable error) {
            if (!over) throw error;
        }
    }

    static boolean act(String action) {
        if (over) { // it caught GameOver and went on, so only a new process can be rid of it
            Channel.answer("spent");
            Runtime.getRuntime().halt(0);
        }
        Channel.answer(action);
        return listen();
    }

    private static boolean listen() {
        String[] percept = Channel.order();
        over = percept[0].equals("end");
        if (over) throw new GameOver();
        energy = Integer.parseInt(percept[0]);
        position = point(percept, 2);
        return percept[1].equals("1");
    }

    private static Point point(String[] numbers, int at) {
        return new Point(Integer.parseInt(numbers[at]), Integer.parseInt(numbers[at + 1]));
    }
}
