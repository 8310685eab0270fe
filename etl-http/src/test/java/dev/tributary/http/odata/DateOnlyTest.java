package dev.tributary.http.odata;

import static com.github.tomakehurst.wiremock.client.WireMock.get;
import static com.github.tomakehurst.wiremock.client.WireMock.urlEqualTo;
import static dev.tributary.http.odata.Service.CONTACTS;
import static dev.tributary.http.odata.Service.ROOT;
import static dev.tributary.http.odata.Service.json;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.testing.Result;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("slow")
class DateOnlyTest extends ServiceFixture {
    /** The format and the behaviour of each column. */
    private static final Map<String, String> COLUMNS = Map.of(
            "born", "DateOnly DateOnly",
            "stay", "DateOnly TimeZoneIndependent",
            "due", "DateOnly UserLocal",
            "changed", "DateAndTime UserLocal");

    @BeforeEach
    void define() {
        service.stubFor(get(urlEqualTo(
                        ROOT + "EntityDefinitions?$select=LogicalName&$filter=EntitySetName%20eq%20%27contacts%27"))
                .willReturn(json("{'value':[{'LogicalName':'contact'}]}")));
        COLUMNS.forEach((name, kind) -> service.answers(
                ROOT + "EntityDefinitions(LogicalName='contact')/Attributes(LogicalName='" + name
                        + "')/Microsoft.Dynamics.CRM.DateTimeAttributeMetadata",
                json("{'Format':'%s','DateTimeBehavior':{'Value':'%s'}}".formatted((Object[]) kind.split(" ")))));
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            born,    date,        2024-01-31,           America/New_York, 2024-01-31
            born,    timestamp,   2024-01-31,           ,                 2024-01-31 00:00:00
            born,    timestamptz, 2024-01-31,           ,                 2024-01-31 00:00:00+00:00
            stay,    date,        2024-01-31T00:00:00Z, America/New_York, 2024-01-31
            stay,    date,        2024-01-31T23:30:00Z, ,                 2024-01-31
            due,     date,        2024-01-31T00:00:00Z, ,                 2024-01-31
            due,     date,        2024-01-30T23:00:00Z, ,                 2024-01-31
            due,     date,        2024-01-30T18:30:00Z, ,                 2024-01-31
            due,     date,        2024-01-30T13:00:00Z, ,                 2024-01-31
            due,     date,        2024-01-31T08:00:00Z, ,                 2024-01-31
            due,     date,        2024-01-30T11:00:00Z, Pacific/Auckland, 2024-01-31
            due,     date,        2024-01-31T10:00:00Z, Pacific/Honolulu, 2024-01-31
            changed, date,        2024-02-01T03:17:09Z, America/New_York, 2024-01-31
            """)
    void noDayShifts(String column, String type, String value, String zone, String expected) {
        read(column, type, value, zone).succeeds();

        assertThat(project.read("out.csv")).isEqualTo(column + "\n" + expected + "\n");
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            due,     2024-01-30T12:00:00Z, Set time-zone
            due,     2024-01-30T20:17:09Z, Set time-zone
            changed, 2024-01-30T23:00:00Z, Set time-zone
            hidden,  2024-01-30T23:00:00Z, definitions of tables
            """)
    void aDayInDoubtIsNotGuessed(String column, String value, String fix) {
        read(column, "date", value, null).fails("\"" + value + "\" has a time", fix);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            born ge ${since}         | born ge 2024-03-31
            stay le 2024-03-31       | stay lt 2024-04-01T00:00:00Z
            due ge '2024-03-31'      | due ge 2024-03-30T23:00:00Z
            due gt 2024-03-31        | due ge 2024-03-31T22:00:00Z
            (due lt 2024-03-31)      | (due lt 2024-03-30T23:00:00Z)
            due eq 2024-03-31        | (due ge 2024-03-30T23:00:00Z and due lt 2024-03-31T22:00:00Z)
            due ne 2024-03-31        | (due lt 2024-03-30T23:00:00Z or due ge 2024-03-31T22:00:00Z or due eq null)
            due ge ${since}          | due ge 2024-03-31T00:00:00Z
            due ge 2024-03-31T05:00:00Z | due ge 2024-03-31T05:00:00Z
            changed gt 2024-03-31    | changed gt 2024-03-31
            a/due eq 2024-03-31      | a/due eq 2024-03-31
            n eq 'it''s due eq 2024-03-31' | n eq 'it''s due eq 2024-03-31'
            """)
    void aFilterTakesADayWhole(String filter, String sent) {
        service.answers(CONTACTS, json("{'value':[]}"));

        project.runPackage("<parameter name='since' type='timestamp' default='2024-03-31 00:00:00'/>"
                        + service.connection("") + flow("time-zone='Europe/Berlin' filter=\"" + filter + "\"", ID))
                .succeeds();

        assertThat(service.requestsTo(CONTACTS).get(0).queryParameter("$filter").firstValue())
                .isEqualTo(sent);
    }

    @Test
    void aFilterOnAUserLocalDayNeedsTheZone() {
        run("", "filter='due ge 2024-03-31'", ID).fails("filter compares due with a day", "Set time-zone");
        run("", "time-zone='Berlin'", ID).isInvalid("there is no zone \"Berlin\"");
    }

    private Result read(String column, String type, String value, String zone) {
        service.answers(CONTACTS, json("{'value':[{'" + column + "':'" + value + "'}]}"));
        return run(
                "",
                zone == null ? "" : "time-zone='" + zone + "'",
                "<column name='" + column + "' type='" + type + "'/>");
    }
}
