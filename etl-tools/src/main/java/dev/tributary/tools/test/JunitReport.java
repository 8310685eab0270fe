package dev.tributary.tools.test;

import dev.tributary.disk.WholeFiles;
import dev.tributary.xml.Tag;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;

/** Writes results in the XML of Ant and Surefire, which CI servers read. */
final class JunitReport {
    private static final String SUITE = "etl";

    /**
     * How one test ended. No secret is in it.
     *
     * @param reasons why it did not pass
     * @param log what the package printed
     */
    record Result(
            String name, String file, TestRun.Ending ending, long millis, List<String> reasons, List<String> log) {}

    private JunitReport() {}

    static void write(List<Result> tests, Path file) {
        List<TestRun.Ending> endings = tests.stream().map(Result::ending).toList();
        long millis = tests.stream().mapToLong(Result::millis).sum();
        Tag suite = new Tag("testsuite")
                .set("name", SUITE)
                .set("tests", tests.size())
                .set("failures", Collections.frequency(endings, TestRun.Ending.FAILED))
                .set("errors", Collections.frequency(endings, TestRun.Ending.INVALID))
                .set("skipped", 0)
                .set("time", BigDecimal.valueOf(millis, 3))
                .addAll(tests.stream().map(JunitReport::caseOf).toList());
        // XML has no way to write most control characters.
        String xml =
                suite.toXml().replaceAll("[^\\t\\n\\r\\x20-\\uD7FF\\uE000-\\uFFFD\\x{10000}-\\x{10FFFF}]", "\uFFFD");
        WholeFiles.write(file, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n" + xml);
    }

    private static Tag caseOf(Result test) {
        Tag tag = new Tag("testcase")
                .set("name", test.name())
                .set("classname", SUITE)
                .set("file", test.file())
                .set("time", BigDecimal.valueOf(test.millis(), 3));
        if (test.ending() != TestRun.Ending.PASSED) {
            boolean failed = test.ending() == TestRun.Ending.FAILED;
            tag.add(new Tag(failed ? "failure" : "error")
                    .set("message", test.reasons().get(0))
                    .set("type", failed ? "mismatch" : "invalid")
                    .text(String.join("\n", test.reasons())));
        }
        return tag.add(new Tag("system-out").text(String.join("\n", test.log())));
    }
}
