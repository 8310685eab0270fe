package dev.tributary;

import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.library.Architectures.LayeredArchitecture;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Holds the arrows of docs/architecture.md. */
class LayeringTest {
    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.tributary");

    /** Each layer, and those that it may use. */
    private static final Map<String, String> ARROWS = Map.ofEntries(
            Map.entry("diagnostic", ""),
            Map.entry("script", ""),
            Map.entry("prelink", ""),
            Map.entry("data", "diagnostic"),
            Map.entry("spec", "diagnostic"),
            Map.entry("expression", "diagnostic data"),
            Map.entry("runtime", "diagnostic data"),
            Map.entry("plan", "diagnostic script data spec expression runtime"),
            Map.entry("connection", "diagnostic data spec runtime plan"),
            Map.entry("component", "diagnostic script data spec expression runtime plan connection"),
            Map.entry("task", "diagnostic script data spec expression runtime plan connection"),
            Map.entry("report", "diagnostic data spec runtime plan"),
            Map.entry("engine", "report diagnostic data spec expression runtime plan connection component task"));

    @Test
    void layersUseOnlyThoseBelowThem() {
        LayeredArchitecture rule = layeredArchitecture()
                .consideringOnlyDependenciesInLayers()
                .withOptionalLayers(true)
                .ensureAllClassesAreContainedInArchitecture();
        for (String layer : ARROWS.keySet()) {
            rule = rule.layer(layer).definedBy("dev.tributary." + layer + "..");
        }
        for (Map.Entry<String, String> arrows : ARROWS.entrySet()) {
            rule = arrows.getValue().isEmpty()
                    ? rule.whereLayer(arrows.getKey()).mayNotAccessAnyLayer()
                    : rule.whereLayer(arrows.getKey())
                            .mayOnlyAccessLayers(arrows.getValue().split(" "));
        }
        rule.check(CLASSES);
    }

    @Test
    void familiesOfComponentsDoNotDependOnEachOtherInCircles() {
        slices().matching("dev.tributary.component.(*)..")
                .should()
                .beFreeOfCycles()
                .check(CLASSES);
    }
}
