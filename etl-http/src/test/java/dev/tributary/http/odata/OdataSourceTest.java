package dev.tributary.http.odata;

import static com.github.tomakehurst.wiremock.client.WireMock.badRequest;
import static dev.tributary.http.odata.Service.CONTACTS;
import static dev.tributary.http.odata.Service.json;
import static org.assertj.core.api.Assertions.assertThat;

import com.github.tomakehurst.wiremock.verification.LoggedRequest;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OdataSourceTest extends ServiceFixture {
    @Test
    void asksForTheDeclaredColumnsAndFollowsEachLinkUntouched() {
        String link = CONTACTS + "?$select=id&$skiptoken=%3Ccookie%20a=%22%253c1%22+/%3E";
        service.answers(
                CONTACTS,
                json("{'@odata.nextLink':'" + service.origin() + link + "','value':[{'id':1,'x':{'id':9}},{'id':2}]}"),
                json("{'value':[],'@odata.nextLink':'contacts?page=3 b'}"),
                json("{'value':[{'@odata.etag':'e','id':3}]}"));
        run("", "page-size='2'", "<column name='ID' type='int32'/>").succeeds();

        assertThat(project.read("out.csv")).isEqualTo("ID\n1\n2\n3\n");
        assertThat(service.requestsTo(CONTACTS))
                .extracting(LoggedRequest::getUrl)
                .containsExactly(CONTACTS + "?$select=id", link, CONTACTS + "?page=3%20b");
        assertThat(service.requestsTo(CONTACTS)).allSatisfy(request -> {
            assertThat(request.getHeader("Prefer")).isEqualTo("odata.maxpagesize=2");
            assertThat(request.getHeader("Authorization")).isEqualTo("Bearer granted-token");
        });
        assertThat(service.requestsTo("/token"))
                .singleElement()
                .extracting(LoggedRequest::getBodyAsString)
                .asString()
                .startsWith(
                        "grant_type=client_credentials&client_id=app&client_secret=s3cret%26more&scope=http%3A%2F%2F127.0.0.1")
                .endsWith("%2F.default");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '~', quoteCharacter = '`', textBlock = """
            decimal(38,10) ~ 1234567890123456789012.0123456789 ~ 1234567890123456789012.0123456789
            decimal(12,2)  ~ 20000.1000                  ~ 20000.10
            int64          ~ 9007199254740993            ~ 9007199254740993
            int64          ~ '42'                        ~ 42
            float64        ~ '-INF'                      ~ -Infinity
            boolean        ~ false                       ~ false
            timestamp      ~ '2024-03-10T02:30:00Z'      ~ 2024-03-10 02:30:00
            timestamptz    ~ '2024-03-10T02:30:00+01:00' ~ 2024-03-10 01:30:00+00:00
            date           ~ '1753-01-01T00:00:00Z'      ~ 1753-01-01
            binary         ~ '-_8'                       ~ 0xfbff
            string         ~ 'é\\u20ac😀\\ud83d'         ~ é€😀\uFFFD
            string         ~ ''                          ~ ""
            string         ~ null                        ~ ``
            """)
    void readsValuesExactly(String type, String value, String expected) {
        service.answers(CONTACTS, json("{'value':[{'v':" + value + "}]}"));
        run("", "", "<column name='v' type='" + type + "'/>").succeeds();
        assertThat(project.read("out.csv")).isEqualTo("v\n" + expected + "\n");
    }

    @Test
    void readsLookupsAndLabels() {
        service.answers(CONTACTS, json("""
                {'value':[{'_o_value@OData.Community.Display.V1.FormattedValue':'Ann','_o_value':'7',
                '_o_value@Microsoft.Dynamics.CRM.lookuplogicalname':'team'},{}]}"""));
        run(
                        "",
                        "",
                        "<column name='o' from='_o_value'/><column name='n' from='_o_value@label'/><column name='t' from='_o_value@table'/>")
                .succeeds();
        assertThat(project.read("out.csv")).isEqualTo("o,n,t\n7,Ann,team\n,,\n");
        LoggedRequest request = service.requestsTo(CONTACTS).get(0);
        assertThat(request.getUrl()).endsWith("?$select=_o_value");
        assertThat(request.getHeader("Prefer"))
                .endsWith(
                        ",odata.include-annotations=\"OData.Community.Display.V1.FormattedValue,Microsoft.Dynamics.CRM.lookuplogicalname\"");
    }

    @Test
    void aColumnThatNeverComesIsNotSilentlyNull() {
        service.answers(CONTACTS, json("{'value':[{'id':1}]}"), json("{'value':[{'_owner_value':null}]}"));
        run("", "", ID + "<column name='owner'/>").fails("owner is a lookup. Set from=\"_owner_value\"");
        service.answers(CONTACTS, json("{'value':[{'id':1}]}"), badRequest());
        run("", "", ID + "<column name='fax'/>").succeeds("warning: column \"fax\" is NULL in every row");
    }

    @Test
    void aParametersValueStaysOneValue() {
        service.answers(CONTACTS, json("{'value':[]}"));
        String parameters = "<parameter name='who'/><parameter name='since' default='2024-01-31 13:05:00+01:00'/>"
                + service.connection("");
        project.with(request -> request.parameters(Map.of("who", "O'Neil' or a ne '&$top=1+${since}")));
        project.runPackage(parameters + flow("filter=\"n eq 'it''s ${who}' and on gt ${since}\"", ID))
                .succeeds();
        assertThat(service.requestsTo(CONTACTS).get(0).queryParameter("$filter").firstValue())
                .isEqualTo("n eq 'it''s O''Neil'' or a ne ''&$top=1+${since}' and on gt 2024-01-31T13:05:00+01:00");
        project.runPackage(parameters + flow("filter='n eq ${who}'", ID)).isInvalid("If it is text, write '${who}'");
    }

    @Test
    void redirectsBadRowsOfALargePage() {
        String filler = "{'id':1,'pad':'" + "é".repeat(200) + "'},";
        service.answers(
                CONTACTS,
                json("{'value':[{'id':1.5}," + filler.repeat(6000) + " {'id': [2]}]}")
                        .withHeader("Content-Encoding", "identity"));
        project.runPackage(
                        service.connection("")
                                + flow("on-error='redirect'", ID)
                                        .replace(
                                                "</dataflow>",
                                                "<csv-destination input='s.error' path='bad.csv' header='false' quote=\"'\" columns='error_code, error_line, error_text'/></dataflow>"))
                .succeeds();
        assertThat(project.read("out.csv")).isEqualTo("id\n" + "1\n".repeat(6000));
        assertThat(project.read("bad.csv")).isEqualTo("truncation,1,{\"id\":1.5}\nconversion,6002,{\"id\": [2]}\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '~', quoteCharacter = '`', textBlock = """
            <html>Sign in</html>                                      ~ is not JSON
            {'value':[{'id':1},                                       ~ cut short
            {'d':{'results':[]}}                                      ~ is not a page of OData 4
            {'value':[{'id':1}],'error':{'message':'x'}}              ~ reports an error
            {'value':[{'id':1}],'@odata.nextLink':'?$select=id'}      ~ would repeat for ever
            """)
    void stopsAtAReplyThatIsNotWhole(String reply, String message) {
        service.answers(CONTACTS, json(reply));
        run("", "", ID).fails(message);
        assertThat(project.list("")).doesNotContain("out.csv");
    }

    @Test
    void stopsAtAReplyThatIsPastALimit() {
        service.answers(CONTACTS, json("{'value':[{'id':1,'more':" + "[".repeat(100_000)));
        run("", "", ID).fails("nests more than 500 deep");
        service.answers(CONTACTS, json("{'value':[{'id':'" + "1".repeat(17 << 20) + "'}]}"));
        run("", "", ID).fails("longer than the limit of 16 MB");
    }

    @Test
    void withoutColumnsReadsThemAll() {
        service.answers(CONTACTS, json("{'value':[{'@odata.etag':'e','id':1,'name':null},{'id':2,'name':'b'}]}"));
        project.cramped();
        run("", "", "").succeeds();
        assertThat(project.read("out.csv")).isEqualTo("id,name\n1,\n2,b\n");
    }

    @Test
    void validationAsksTheServiceOnlyWhenToldTo() {
        String text = service.connection("") + flow("", ID);
        project.validatePackage(text).succeeds("--connect");
        assertThat(service.getAllServeEvents()).isEmpty();

        project.with(request -> request.connect(true));
        service.answers(Service.ROOT, json("{'value':[{'name':'contacts'}]}"));
        service.answers(
                CONTACTS,
                json("{'value':[{'id':1}]}"),
                json("{'value':[{'id':'abc'}]}"),
                json("{'error':{'code':'','message':'Could not find a property named id.'}}")
                        .withStatus(400));
        project.validatePackage(text).succeeds();
        project.validatePackage(text).isInvalid("column \"id\": \"abc\" is not an int32");
        project.validatePackage(text).isInvalid("answered 400: Could not find a property named id.");
        service.answers("/token", json("{'error':'invalid_client'}").withStatus(401));
        project.validatePackage(service.connection("")).isInvalid("no token was granted");
    }
}
