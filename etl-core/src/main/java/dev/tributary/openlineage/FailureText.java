package dev.tributary.openlineage;

import dev.tributary.diagnostic.RunFailure;
import dev.tributary.outline.FlowSketch;
import dev.tributary.outline.Outline;
import dev.tributary.task.control.TaskFailure;
import dev.tributary.xml.XmlElement;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What an event says of a failure. A message may repeat the values of a row, in our words or in those of a database, a
 * script or a program, and no pattern can find them all. So only what is known to have none is taken from it.
 */
final class FailureText {
    private static final Pattern FILE_TROUBLE = Pattern.compile(
            "cannot (read|write) .+?: (there is no such file or folder|permission is denied)\\. [^:]*|no file matches .*");

    private FailureText() {}

    /** {@code entry} has the task that failed, or is that task. */
    static String of(@Nullable RuntimeException thrown, Outline entry) {
        RunFailure failure =
                thrown instanceof TaskFailure task ? task.failure() : thrown instanceof RunFailure own ? own : null;
        if (failure == null) {
            return entry.element().label() + " failed. The run's log says why.";
        }
        Outline task = thrown instanceof TaskFailure inner ? inner.origin() : entry;
        Outline.Flow flow = task.flow();
        XmlElement culprit = within(task.element())
                .filter(element -> element.position().equals(failure.position()))
                .findFirst()
                .orElse(task.element());
        String place = (failure.position() == null ? culprit.position() : failure.position()) + " ";
        String reason = failure.reason().replaceFirst("^" + Pattern.quote(culprit.label() + ": "), "");
        boolean isAsWritten = culprit.name().equals("fail")
                && reason.equals(culprit.attributes().get("message"));
        boolean isUnreachable = failure.kind() == RunFailure.Kind.CONNECTION && reason.startsWith("cannot connect to ");
        Matcher file = FILE_TROUBLE.matcher(reason);
        if (isAsWritten || isUnreachable || file.matches()) {
            return place + culprit.label() + ": " + reason;
        }
        return place + culprit.label()
                + switch (failure.kind()) {
                    case DATA -> " failed on its data" + (flow == null ? "" : columnIn(reason, flow.sketch()));
                    case CONNECTION -> " could not use its connection";
                    case OTHER -> " failed";
                }
                + ". The run's log has the whole message, which may hold the values of a row.";
    }

    private static Stream<XmlElement> within(XmlElement element) {
        return Stream.concat(Stream.of(element), element.children().stream().flatMap(FailureText::within));
    }

    private static String columnIn(String reason, FlowSketch sketch) {
        return sketch.parts().stream()
                .flatMap(part -> part.outputs().stream())
                .flatMap(port -> port.schema().names().stream())
                .map(name -> "column \"" + name + "\"")
                .filter(reason::contains)
                .findFirst()
                .map(column -> ", in " + column)
                .orElse("");
    }
}
