package dev.tributary.history;

import dev.tributary.diagnostic.Log;
import dev.tributary.diagnostic.Mistake;
import dev.tributary.diagnostic.Secrets;
import dev.tributary.diagnostic.Wording;
import dev.tributary.outline.Outline;
import dev.tributary.outline.RowTotals;
import dev.tributary.outline.RunListener;
import dev.tributary.xml.XmlElement;
import java.io.StringWriter;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonWriteFeature;

/** Writes each message and each event as a JSON object, on one line of ASCII. Secrets are hidden before they are escaped. */
public final class JsonLog implements Log, RunListener {
    /** Of one length, so that times sort as text. */
    private static final DateTimeFormatter TIME =
            new DateTimeFormatterBuilder().appendInstant(3).toFormatter(Locale.ROOT);

    private static final Pattern PLACED =
            Pattern.compile("(?:\\[[^]\\n]*] )*((?! )(?:(?!: )[^\"\\n]){1,300}?:\\[\\d+,\\d+])");

    private final JsonFactory factory =
            JsonFactory.builder().enable(JsonWriteFeature.ESCAPE_NON_ASCII).build();
    private final Consumer<String> lines;
    private final Map<Outline, Begun> underWay = new ConcurrentHashMap<>();
    private volatile @Nullable Start run;

    /** {@code rows} are those of earlier passes. */
    private record Begun(String pass, RowTotals rows) {}

    public JsonLog(Consumer<String> lines) {
        this.lines = lines;
    }

    /** Whether this is the format that an option names. Throws a {@link Mistake} if it names none. */
    public static boolean isNamedBy(String option, String format) {
        if (!format.equalsIgnoreCase("json") && !format.equalsIgnoreCase("text")) {
            throw new Mistake(option + " takes text or json, not " + Wording.quoted(format) + ".");
        }
        return format.equalsIgnoreCase("json");
    }

    @Override
    public void info(String line) {
        message("info", line);
    }

    @Override
    public void warning(String line) {
        message("warning", line);
    }

    @Override
    public void error(String line) {
        message("error", line);
    }

    private void message(String level, String line) {
        Matcher placed = PLACED.matcher(line);
        new Event(level, "message")
                .with("position", placed.lookingAt() ? placed.group(1) : null)
                .send(line);
    }

    @Override
    public void runStarted(Start start) {
        run = start;
        new Event("info", "run-started").send("run started");
    }

    @Override
    public void resumed(String earlierRun) {
        new Event("info", "run-resumed").with("resumes", earlierRun).send("run goes on from " + earlierRun);
    }

    @Override
    public void started(Outline entry, String pass) {
        underWay.put(entry, new Begun(pass, entry.rows()));
        about(entry, "info", "started", pass).send(entry.element().label() + " started");
    }

    @Override
    public void ended(Outline entry, PassEnd end) {
        Begun begun = underWay.remove(entry);
        String outcome = Wording.wordOf(end.outcome());
        String level = switch (end.outcome()) {
            case FAILED -> "error";
            case HANDLED -> "warning";
            default -> "info";
        };
        about(entry, level, "ended", begun == null ? "" : begun.pass)
                .with("outcome", outcome)
                .with("millis", end.took().toMillis())
                .with(begun == null ? RowTotals.NONE : entry.rows().minus(begun.rows))
                .with("error", end.failure() == null ? null : end.failure().getMessage())
                .send(entry.element().label() + " " + outcome);
    }

    @Override
    public void runEnded(End end) {
        String outcome = Wording.wordOf(end.outcome());
        List<String> errors = end.errors();
        new Event(end.outcome() == Ending.DONE ? "info" : "error", "run-ended")
                .with("outcome", outcome)
                .with("millis", end.took().toMillis())
                .with(end.rows())
                .with("error", errors.isEmpty() ? null : errors.get(errors.size() - 1))
                .send("run " + outcome);
    }

    void pastRun(PastRun past, @Nullable String env) {
        Duration took = past.took();
        RowTotals rows = past.rows();
        Event event = new Event("info", "past-run")
                .with("run", past.id())
                .with("env", env)
                .with("started", TIME.format(past.started()))
                .with("packages", past.packages())
                .with("outcome", past.outcome())
                .with("resumes", past.resumes())
                .with("position", past.failedAt())
                .with("millis", took == null ? null : took.toMillis());
        (rows == null ? event : event.with(rows)).send("run " + past.outcome());
    }

    private Event about(Outline entry, String level, String moment, String pass) {
        XmlElement element = entry.element();
        boolean isTask = !entry.equals(entry.root());
        return new Event(level, (isTask ? "task-" : "package-") + moment)
                .with("package", entry.packageName())
                .with("task", isTask ? element.attributes().getOrDefault("name", element.name()) : null)
                .with("kind", isTask ? element.name() : null)
                .with("position", element.position().inSentence())
                .with("pass", pass.isEmpty() ? null : pass);
    }

    /** A field without a value is left out. */
    private final class Event {
        private final Map<String, Object> fields = new LinkedHashMap<>();
        private final @Nullable Start start = run;

        Event(String level, String event) {
            with("time", TIME.format(Instant.now())).with("level", level).with("event", event);
            if (start != null) {
                with("run", start.id()).with("env", start.env());
            }
        }

        Event with(String name, @Nullable Object value) {
            if (value != null) {
                fields.put(name, value);
            }
            return this;
        }

        Event with(RowTotals rows) {
            return with("rowsRead", rows.read()).with("rowsWritten", rows.written());
        }

        void send(String message) {
            fields.put("message", message);
            Secrets secrets = start == null ? new Secrets() : start.secrets();
            StringWriter text = new StringWriter();
            try (JsonGenerator json = factory.createGenerator(ObjectWriteContext.empty(), text)) {
                json.writeStartObject();
                fields.forEach((name, value) -> {
                    if (value instanceof Long number) {
                        json.writeNumberProperty(name, number);
                    } else if (value instanceof List<?> items) {
                        json.writeArrayPropertyStart(name);
                        items.forEach(item -> json.writeString(secrets.hide(item.toString())));
                        json.writeEndArray();
                    } else {
                        // Were a secret "error", a mask in the level would only give it away.
                        boolean isOurs = name.matches("time|level|event|run|outcome|kind");
                        json.writeStringProperty(name, isOurs ? value.toString() : secrets.hide(value.toString()));
                    }
                });
                json.writeEndObject();
            }
            lines.accept(text.toString());
        }
    }
}
