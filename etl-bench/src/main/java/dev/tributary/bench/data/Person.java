package dev.tributary.bench.data;

import java.util.List;
import java.util.Locale;

/** The name and email address that go with a customer id. No two ids share an address. */
record Person(int id, Scale scale) {
    private static final List<String> GIVEN_NAMES = RandomRow.words("""
            Aaron Adele Ahmed Aisha Alexander Alice Amara Andrew Anna Ben Bianca Carlos Charlotte Chen Chloe Daniel
            David Deepak Elena Emily Emma Eric Fatima Felix Gabriel Grace Hannah Hiro Ian Ingrid Isabel James Jennifer
            John Julia Karen Kwame Laura Liam Lucia Maria Mark Mei Michael Mohammed Nadia Noah Olga Oliver Paul Priya
            Quentin Rachel Robert Sarah Sofia Thomas Uma Victor Wei William Ximena Yusuf Zoe""");
    private static final List<String> FAMILY_NAMES = RandomRow.words("""
            Adams Ali Andersson Baker Becker Brown Campbell Clark Costa Davies Diaz Dubois Edwards Evans Fernandez
            Fischer Garcia Gonzalez Green Gupta Hall Hansen Hernandez Ito Ivanov Jackson Johnson Jones Khan Kim
            Kowalski Lee Lopez Martin Meyer Miller Murphy Nguyen Novak Okafor Olsen Patel Petrov Quinn Roberts
            Rodriguez Rossi Sato Schmidt Silva Singh Smith Tanaka Taylor Thompson Usman Vargas Walker Wang Williams
            Wilson Xu Young Zhang""");
    private static final List<String> DOMAINS = RandomRow.words("""
            example.com example.org example.net mail.example.com post.example inbox.example webmail.example
            northwind.example students.university.example city-council.example fast.example home.example""");

    String name() {
        return givenName() + " " + familyName();
    }

    String email() {
        RandomRow choices = new RandomRow("email", id, scale);
        String given = givenName().toLowerCase(Locale.ROOT);
        String family = familyName().toLowerCase(Locale.ROOT);
        // Both names and the count of earlier namesakes identify a person. A form with less needs the whole id.
        int namesakes = id / (GIVEN_NAMES.size() * FAMILY_NAMES.size());
        String suffix = namesakes == 0 ? "" : Integer.toString(namesakes);
        String mailbox = switch (choices.below(8)) {
            case 0 -> given + family + suffix;
            case 1 -> given + "_" + family + suffix;
            case 2 -> family + "." + given + suffix;
            case 3 -> given.substring(0, 1) + family + id;
            case 4 -> given + id;
            default -> given + "." + family + suffix;
        };
        return mailbox + "@" + choices.pick(DOMAINS);
    }

    private String givenName() {
        return GIVEN_NAMES.get(id % GIVEN_NAMES.size());
    }

    private String familyName() {
        return FAMILY_NAMES.get(id / GIVEN_NAMES.size() % FAMILY_NAMES.size());
    }
}
