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
    private static final Map<String, String> ARROWS = Map.of(
            "diagnostic", "",
            "data", "diagnostic",
            "spec", "diagnostic",
            "expression", "diagnostic data",
            "runtime", "diagnostic data",
            "plan", "diagnostic data spec expression runtime",
            "connection", "diagnostic data spec runtime plan",
            "component", "diagnostic data spec expression runtime plan connection",
            "task", "diagnostic data spec expression runtime plan connection",
            "engine", "diagnostic data spec expression runtime plan connection component task");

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
