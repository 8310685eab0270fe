package dev.tributary.ssis.dtsx;

import java.util.List;
import java.util.Locale;

/** Tells what a component is from its class id, in any of that id's spellings. */
public final class ComponentKinds {
    /** Each kind with the first parts of its GUIDs, which the designer made at random. Where those clash, the last. */
    private static final List<String> GUIDS = List.of("""
            aggregate 5B201335 9ABE8DF3 F40CF2A6, lineage 18C6AD8E 32711D35 4FCE8297, cache A236DD44 BF818E79, \
            charactermap 2D9FDEDD C86C867A DEC33219, conditionalsplit 3AE878C6 53A228EE 7F88F654, \
            dataconvert 62B1106C BD06A22E C3BF62C8, derivedcolumn 2932025B 49928E82 9CF90BF0, \
            exceldestination 1F5D5712, excelsource 8C084929 A4B1E1C8 B551FCA8, \
            flatfiledestination 8DA75FED A1DF9F6D, flatfilesource 5ACD952A 90C7770B D23FD76B, \
            lookup 0FB4AABB 27648839 671046B0, merge 36E0E750, mergejoin 0D598A60 14D43A4F A18A4D58, \
            multicast 1ACA4459 EC139FBC 4C697A617264, oledbcommand 8E61C8F6 93FFEC66 C60ACAD1, \
            oledbdestination 4ADA7EAA 5A0B62E8 B7FE42E66922, oledbsource 165A526D 2C0A8BE5 BCEFE59B, \
            pivot 49EB1DDB AEB2AFAE, rawdestination 04762BB6 B7FE42E66933, rawsource 480C7D5A B7FE42E66930, \
            recordsetdestination 167AF7E9 C457FD7E FFF3C376, rowcount 150E6007 DE50D3C7 E2697D8C, scd 25BBB0C5, \
            sqlserverdestination 5244B484 E4B61516 F452EAF3, sort 07127A7C 5B1A3FF5 CD97202F3450, \
            unionall 4D9F9B7C B594E9A8 C5E47A29, unpivot B8B094A9 CDEA2A77""".split(", "));

    private static final String PROG_ID =
            "^(?:(?:MICROSOFT|DTSADAPTER|DTSTRANSFORM|DTS)\\.|ATTUNITY\\.?(?=SSISODBC))(\\w+)(?:\\.\\d+)?$";

    private ComponentKinds() {}

    /** In lower case, as in {@code Microsoft.DerivedColumn}. */
    public static String of(Dts component) {
        String id = component.get("componentClassID").toUpperCase(Locale.ROOT);
        String managed = component.typeName("UserComponentTypeName", "");
        if (!managed.isEmpty()) {
            return managed.replaceFirst("^Microsoft\\.(.*\\.)?", "").toLowerCase(Locale.ROOT);
        }
        if (!id.matches("\\{.{36}}")) {
            return id.replaceFirst(PROG_ID, "$1").toLowerCase(Locale.ROOT);
        }
        return GUIDS.stream()
                .map(entry -> List.of(entry.split(" ")))
                .filter(words -> words.contains(id.substring(1, 9)) || words.contains(id.substring(25, 37)))
                .map(words -> words.get(0))
                .findFirst()
                .orElseGet(() -> byProperties(component));
    }

    /** For Microsoft's components under a GUID that is not listed. */
    private static String byProperties(Dts component) {
        if (!component.find("outputColumn").get("copyColumnId").isEmpty()) {
            return "copymap";
        }
        // Row Sampling has the same properties, but waits for all its rows.
        if (!component.get("SamplingValue").isEmpty()
                && !component.find("output").get("synchronousInputId", "0").equals("0")) {
            return "pctsampling";
        }
        boolean isOdbc = !(component.get("FetchMethod") + component.get("InsertMethod")).isEmpty();
        return !isOdbc ? "" : component.items("inputs").isEmpty() ? "ssisodbcsrc" : "ssisodbcdst";
    }

    public static String title(Dts component) {
        return of(component).contains("script")
                ? "Script Component"
                : component.typeName("UserComponentTypeName", component.get("componentClassID"));
    }
}
