package dev.tributary.jdbc.lineage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.jdbc.pool.Address;
import dev.tributary.plan.Credentials;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TableDatasetsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            jdbc:postgresql://DB.example.com/shop?password=a@b//c          | postgres://db.example.com:5432
            jdbc:postgresql://one:6432,[::1]/shop                          | postgres://one:6432,[::1]:5432
            jdbc:postgresql:shop                                           | postgres://localhost:5432
            jdbc:mysql://me:se/cret@db/shop                                | mysql://db:3306
            jdbc:mysql://(host=db,port=3307,password=secret)/shop          | mysql://db:3307
            jdbc:mariadb:replication://one,two:3307/shop                   | mysql://one:3306,two:3307
            jdbc:sqlserver://db;databaseName=shop;password={a;b}           | mssql://db:1433
            jdbc:sqlserver://db\\SALES;encrypt=true                        | mssql://db/sales
            jdbc:sqlserver://;serverName=db;portNumber=1500                | mssql://db:1500
            jdbc:oracle:thin:me/secret@//db:1522/shop                      | oracle://db:1522
            jdbc:oracle:thin:@db:1521:shop                                 | oracle://db:1521
            jdbc:oracle:thin:@(DESCRIPTION=(ADDRESS=(HOST=db)(PORT=1600))) | oracle://db:1600
            jdbc:snowflake://org-account.snowflakecomputing.com:443/?db=x  | snowflake://org-account
            jdbc:db2://db:50000/shop:password=secret;                      | db2://db:50000
            jdbc:h2:mem:shop;PASSWORD=secret                               | inmemory://
            """)
    void takesOnlyTheServerFromAUrl(String url, String namespace) {
        assertThat(TableDatasets.namespaceOf(addressOf(url))).isEqualTo(namespace);
    }

    @ParameterizedTest
    @CsvSource({"@//db:1522/shop?x=y", "me/secret@db:1521:shop", "@(DESCRIPTION=(CONNECT_DATA=(SERVICE_NAME=shop)))"})
    void findsOraclesService(String rest) {
        assertThat(TableDatasets.serviceOf(addressOf("jdbc:oracle:thin:" + rest)))
                .isEqualTo("shop");
    }

    private static Address addressOf(String url) {
        return new Address(url, null, new Credentials(null, null), true);
    }
}
