package testat.drivers;

import testat.hooks.Hooks;

import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Reports what each step of a call case came to. calls.rs writes the code that uses it. */
public final class Steps {
    /** A list may hold itself. */
    private static final int DEEPEST = 20;

    private final Reports reports = new Reports();

    public Steps() {
        reports.send("entered", "", "");
        reports.send("\"loaded\"");
    }

    public void returned() {
        returned(null, false, false);
    }

    public void returned(Object value, boolean wantsValue, boolean wantsText) {
        String data = wantsValue ? encode(value, DEEPEST) : "null";
        String type = wantsValue ? Types.describe(value, DEEPEST) : "null";
        // This spells arrays out, and is String.valueOf for all else.
        String listed = wantsText ? Arrays.deepToString(new Object[] {value}) : null;
        String text = wantsText ? Reports.quote(listed.substring(1, listed.length() - 1)) : "null";
        reports.send(
                "{\"returned\":{\"value\":"
                        + data
                        + ",\"type\":"
                        + type
                        + ",\"text\":"
                        + text
                        + "}}");
    }

    public void threw(Throwable thrown) {
        reports.send("{\"threw\":" + Reports.describe(thrown, Set.of()) + "}");
    }

    /** A thread that the code has left running must not keep the case waiting. */
    public void end() {
        reports.send("\"ended\"");
        Hooks.exit(0);
    }

    private static String encode(Object value, int depthLeft) {
        if (value == null) {
            return "{\"nothing\":\"null\"}";
        } else if (value instanceof Boolean) {
            return "{\"truth\":" + value + "}";
        } else if (value instanceof String || value instanceof Character) {
            return "{\"text\":" + Reports.quote(value.toString()) + "}";
        } else if (value instanceof Number && value.getClass().getName().startsWith("java.")) {
            return "{\"number\":" + Reports.quote(value.toString()) + "}";
        }
        List<String> items = new ArrayList<>();
        if (depthLeft > 0 && value.getClass().isArray()) {
            for (int index = 0; index < Array.getLength(value); index++) {
                items.add(encode(Array.get(value, index), depthLeft - 1));
            }
            return "{\"list\":" + Reports.list(items) + "}";
        } else if (depthLeft > 0 && value instanceof Collection<?> collection) {
            for (Object item : collection) {
                items.add(encode(item, depthLeft - 1));
            }
            return (value instanceof Set ? "{\"set\":" : "{\"list\":") + Reports.list(items) + "}";
        } else if (depthLeft > 0 && value instanceof Map<?, ?> map) {
            for (Map.Entry<?, ?> entry : map.entrySet()) {
                items.add(
                        "["
                                + Reports.quote(String.valueOf(entry.getKey()))
                                + ","
                                + encode(entry.getValue(), depthLeft - 1)
                                + "]");
            }
            return "{\"map\":" + Reports.list(items) + "}";
        }
        return "{\"other\":" + Reports.quote(value.getClass().getSimpleName()) + "}";
    }
}
