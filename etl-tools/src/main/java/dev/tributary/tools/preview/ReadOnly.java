package dev.tributary.tools.preview;

import dev.tributary.binding.BindingHarness;
import dev.tributary.binding.ElementBinder;
import dev.tributary.binding.VariableScope;
import dev.tributary.diagnostic.Mistake;
import dev.tributary.diagnostic.Position;
import dev.tributary.element.Declaration;
import dev.tributary.plan.Component;
import dev.tributary.plan.Node;
import dev.tributary.xml.XmlElement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The harness of a preview: it refuses whatever would write. */
public final class ReadOnly implements BindingHarness {

    private final Map<Position, VariableScope> scopes = new HashMap<>();
    private final List<XmlElement> running = new ArrayList<>();
    private @Nullable Target target;

    public void aimAt(Target shown) {
        target = shown;
    }

    /** The variables that validation saw round a component, those of its loops among them. */
    public @Nullable VariableScope scopeOf(XmlElement component) {
        return scopes.get(component.position());
    }

    /** Whether a component that is to run mentions this name. */
    public boolean mentions(String name) {
        Pattern use = Pattern.compile("(\\$\\{|[@:]|::)" + Pattern.quote(name) + "(?![\\p{L}\\p{N}_])");
        return running.stream()
                .anyMatch(element -> use.matcher(element.toString()).find());
    }

    @Override
    public <T> @Nullable T recordOf(Declaration<T> declaration, ElementBinder binder) {
        XmlElement element = declaration.element();
        Class<?> type = declaration.type();
        if (!binder.isRunning()) {
            scopes.put(element.position(), binder.scope());
        } else if (type != null && Component.class.isAssignableFrom(type)) {
            running.add(element);
            if (Intake.standsFor(element)) {
                return declaration.standIn((Component) flow -> inPlaceOfWriter(element, ElementBinder.of(flow)));
            }
        }
        return binder.records().bind(declaration);
    }

    private Node inPlaceOfWriter(XmlElement element, ElementBinder binder) {
        if (target == null || !target.isAt(element) || !target.output().isEmpty()) {
            throw new Mistake("those rows are known only once it has written, and a preview writes nothing. "
                    + "Preview the rows that reach it, or state the others in a test.");
        }
        return Intake.of(element, binder).passOn(binder);
    }

    @Override
    public boolean keepsChanges() {
        return false;
    }

    @Override
    public String adviceOnUnset(String parameter) {
        return "Pass -D" + parameter + "=....";
    }
}
