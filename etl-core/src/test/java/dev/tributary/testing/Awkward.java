package dev.tributary.testing;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.stream.Stream;

/** Text that means something to SQL, a driver, a shell, HTML, mail, a spreadsheet or our own expansion. */
public final class Awkward {
    /** No two are equal under any usual collation, and none has a line end. */
    public static final List<String> ONE_LINE = List.of(
            "a'); drop table t; --",
            "b\"; select 1 /*",
            "c`]; --[",
            "d\\'; \\",
            "e:name ? ?? $1 $$",
            "f{fn now()} {d '1'}",
            "%_g%s%n",
            "${h} $${h} @h",
            "<i onload=x>&amp;</script>]]><!--",
            "{{j}} {{{j}}}",
            "=?UTF-8?B?DQpCY2M6IGs=?=",
            "$(touch l) `touch l` > l *",
            "=1+m()",
            "-n _x000D_ _x005F_",
            "\\N",
            "\\.",
            "NULL",
            "o,p\tq",
            "Zoë İ 東 😀");

    public static final List<String> ALL = Stream.concat(
                    ONE_LINE.stream(), Stream.of("r\nGO\n\\.\n.\ns", "t\r\nBcc: u@example.com\r\n\r\nv", " w "))
            .toList();

    private Awkward() {}

    /** As a destination writes a field. */
    public static String inCsv(String text) {
        return text.matches("(?s).*[,\"\r\n].*") ? '"' + text.replace("\"", "\"\"") + '"' : text;
    }

    /** As an attribute holds it, or the text of an element that expands nothing. */
    public static String inXml(String text) {
        return text.codePoints().mapToObj(letter -> "&#" + letter + ";").collect(joining());
    }
}
