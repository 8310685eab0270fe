package dev.tributary.http.odata;

import static org.assertj.core.api.Assertions.assertThat;

import com.github.tomakehurst.wiremock.verification.LoggedRequest;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OdataCursorTest extends ServiceFixture {
    private String night(String columns, String rows) {
        service.answers(Service.CONTACTS, Service.json("{'value':[" + rows + "]}"));
        String flow = flow("cursor='at' filter='n eq 1 or n eq 2'", columns)
                .replace("path=", "header='false' columns='id' path=");
        project.write("package.xml", "<package>" + service.connection("") + flow + "</package>")
                .run("package.xml")
                .succeeds();
        return project.read("out.csv");
    }

    private String lastFilter() {
        List<LoggedRequest> requests = service.requestsTo(Service.CONTACTS);
        return requests.get(requests.size() - 1).queryParameter("$filter").firstValue();
    }

    @Test
    void anUndeclaredCursorIsCheckedAtItsFirstValue() {
        service.answers(Service.CONTACTS, Service.json("{'value':[{'id':1,'n':7,'name':'Ann'}]}"));
        run("", "cursor='n' lag='1h'", ID).fails("lag \"1h\" does not suit a cursor that is a number");
        run("", "cursor='name'", ID).fails("has \"Ann\", which is not a number, a date or a timestamp");
    }

    /** The service here ignores the filter, which is its right. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            none        | 2024-01-01T10:00:00.123456789012Z | 2024-01-01T09:30:00Z      | 2024-01-01T09:00:00Z
            hidden      | 2024-01-01T10:00:00.123456789012Z | 2024-01-01T10:30:00+01:00 | 2024-01-01T09:00:00Z
            hidden      | 5000                              | 4001                      | 4000
            timestamptz | 2024-01-01T10:00:00.5Z            | 2024-01-01T09:30:00Z      | 2024-01-01T09:00:00Z
            timestamp   | 2024-01-01T10:00:00Z              | 2024-01-01T09:30:00Z      | 2024-01-01T09:00:00Z
            int64       | 5000                              | 4001                      | 4000
            """)
    void onlyNewRowsComeAndTheServiceIsAskedForThose(String type, String high, String late, String bound) {
        String columns = switch (type) {
            case "none" -> "";
            case "hidden" -> ID;
            default -> ID + "<column name='at' type='" + type + "'/>";
        };
        String first = "{'id':1,'at':'" + high + "'}";
        assertThat(night(columns, first)).isEqualTo("1\n");
        assertThat(lastFilter()).isEqualTo("n eq 1 or n eq 2");
        String three = "{'id':2,'at':'" + high + "'}," + first + ",{'id':3,'at':'" + late + "'}";
        assertThat(night(columns, three)).isEqualTo("2\n3\n");
        assertThat(lastFilter()).isEqualTo("(n eq 1 or n eq 2) and (at ge " + bound + " or at eq null)");
        assertThat(night(columns, three)).isEmpty();
        service.answers(Service.CONTACTS, Service.json("{'value':[" + three + ",{'id':4,'at':null}]}"));
        project.run("package.xml").fails("it is the cursor, but has no value");
    }
}
