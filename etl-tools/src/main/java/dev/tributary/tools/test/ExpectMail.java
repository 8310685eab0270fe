package dev.tributary.tools.test;

import static java.util.stream.Collectors.joining;

import dev.tributary.diagnostic.Position;
import dev.tributary.diagnostic.Wording;
import dev.tributary.plan.Mail;
import dev.tributary.spec.Body;
import dev.tributary.spec.Default;
import dev.tributary.spec.Doc;
import dev.tributary.spec.Element;
import dev.tributary.tools.test.rows.Difference;
import dev.tributary.tools.test.rows.TextBlock;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Doc("Mail that the package would have sent. What is not stated is not compared.")
@Element("expect-mail")
public record ExpectMail(
        Position position,
        @Doc("The sender.") @Nullable String from,

        @Doc("All its `to` addresses, with commas between, in any order.") @Nullable
        String to,

        @Doc("All its `cc` addresses.") @Nullable String cc,
        @Doc("All its `bcc` addresses.") @Nullable String bcc,
        @Doc("The whole subject.") @Nullable String subject,

        @Doc("The names of all its attachments, without their folders.") @Nullable
        String attach,

        @Doc("How many messages must fit. With 0, none may.") @Default("1")
        int count,

        @Doc("Words that the message must hold.") @Body String text) {

    List<String> differences(List<Mail> sent) {
        long fitting = sent.stream().filter(this::fits).count();
        if (fitting == count) {
            return List.of();
        }
        List<String> lines = new ArrayList<>(List.of("expected " + Wording.count(count, "message")
                + " like this, but found " + fitting + " among the " + sent.size() + " sent"));
        for (Mail mail : sent.subList(0, Math.min(sent.size(), Difference.MOST_SHOWN))) {
            lines.add("from=" + Wording.quoted(mail.from()) + " to=" + Wording.quoted(mail.to()) + " cc="
                    + Wording.quoted(mail.cc())
                    + " bcc=" + Wording.quoted(mail.bcc()) + " subject=" + Wording.quoted(mail.subject())
                    + " attach=" + Wording.quoted(attachmentsOf(mail)));
            mail.text().lines().limit(Difference.MOST_SHOWN).forEach(line -> lines.add("  " + Wording.quoted(line)));
        }
        return lines;
    }

    private boolean fits(Mail mail) {
        return sameItems(from, mail.from())
                && sameItems(to, mail.to())
                && sameItems(cc, mail.cc())
                && sameItems(bcc, mail.bcc())
                && sameItems(attach, attachmentsOf(mail))
                && (subject == null || subject.equals(mail.subject()))
                && TextBlock.holds(mail.text(), text);
    }

    private static String attachmentsOf(Mail mail) {
        return mail.attachments().stream().map(file -> file.name()).collect(joining(", "));
    }

    private static boolean sameItems(@Nullable String expected, String found) {
        return expected == null || itemsOf(expected).equals(itemsOf(found));
    }

    private static List<String> itemsOf(String list) {
        return Arrays.stream(list.split(",", -1)).map(String::strip).sorted().toList();
    }
}
