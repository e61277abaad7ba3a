// A first fogwalk bot. In a cave it walks east until it senses something, then goes home.
// It reads one JSON message to a line, and answers each percept with an action.
import java.io.*;
import java.util.*;
import java.util.regex.*;

public class Bot {
    final List<String> actions;
    final Random dice;
    final Deque<String> plan = new ArrayDeque<>();
    int walked = 0;

    /** A new one is made for each game; the briefing has the rules, the actions, the size and the start. */
    Bot(String briefing) {
        actions = values(briefing, "actions");
        dice = new Random(Long.parseLong(values(briefing, "seed").get(0)));
    }

    String act(String percept) {
        // Not a cave: wander, but never give up, which is the last action.
        if (!actions.contains("climb")) return actions.get(dice.nextInt(actions.size() - 1));

        boolean glitter = senses(percept, "glitter");
        boolean trouble = senses(percept, "breeze") || senses(percept, "stench") || senses(percept, "bump");
        if (plan.isEmpty() && (glitter || trouble)) {
            if (glitter) plan.add("grab");
            if (walked > 0) plan.addAll(Collections.nCopies(2, "left"));
            plan.addAll(Collections.nCopies(walked, "forward"));
            plan.add("climb");
        }
        if (!plan.isEmpty()) return plan.remove();
        walked++;
        return "forward";
    }

    static boolean senses(String percept, String name) {
        return values(percept, name).contains("true");
    }

    /** Just enough JSON: the values under a key, as text. A number, string or boolean is one value. */
    static List<String> values(String message, String key) {
        Matcher value = Pattern.compile('"' + key + "\":(\\[.*?\\]+|[^,}]*)").matcher(message);
        if (!value.find()) return Collections.emptyList();
        return Arrays.asList(value.group(1).replaceAll("[\\[\\]\"]", "").split(","));
    }

    public static void main(String[] arguments) throws IOException {
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in));
        Bot bot = null;
        for (String message; (message = input.readLine()) != null; ) {
            String type = values(message, "type").get(0);
            if (type.equals("start")) bot = new Bot(message);
            if (type.equals("percept")) System.out.println("{\"action\": \"" + bot.act(message) + "\"}");
        }
    }
}
