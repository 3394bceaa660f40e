package dev.tenon.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.Test;

/** Scripts in the shapes that each vendor's own tools write. */
class VendorDumpsTest {
  private static List<String> columns(String ddl) {
    Table table = Objects.requireNonNull(Catalog.fromDdl(ddl).find(List.of(Name.plain("orders"))));
    return table.columns().known().stream()
        .map(column -> column.name() + " " + column.type())
        .toList();
  }

  @Test
  void readsSqlServersScript() {
    String ddl =
        """
        USE [Shop]
        GO
        CREATE TABLE [dbo].[Orders](
          [Id] [int] IDENTITY(1,1) NOT NULL,
          [Code] [nvarchar](max) COLLATE SQL_Latin1_General_CP1_CI_AS NULL,
          [Total] AS ([Id]*(2)) PERSISTED,
          [Version] [timestamp] NOT NULL,
          CONSTRAINT [PK] PRIMARY KEY CLUSTERED ([Id] ASC) WITH (PAD_INDEX = OFF) ON [PRIMARY]
        ) ON [PRIMARY] TEXTIMAGE_ON [PRIMARY]
        GO
        ALTER TABLE [dbo].[Orders] ADD DEFAULT ((0)) FOR [Code]
        GO
        ALTER TABLE [dbo].[Orders] ADD [Paid] [money] NULL, Due date NULL
        GO
        EXEC sys.sp_addextendedproperty @value=N'the `code` under C:\\'
        GO
        CREATE PROCEDURE p AS BEGIN CREATE TABLE #work (a int); DROP TABLE #work END
        """;
    assertThat(columns(ddl))
        .containsExactly(
            "Id INTEGER",
            "Code VARCHAR",
            "Total UNKNOWN",
            "Version BINARY(8)",
            "Paid DECIMAL(19,4)",
            "Due DATE");
  }

  @Test
  void readsOraclesScript() {
    String ddl =
        """
        PROMPT Creating the shop's tables
        CREATE TABLE "SHOP"."ORDERS"
         ( "ID" NUMBER(*,0) NOT NULL ENABLE, "HUNDREDS" NUMBER(5,-2), LINE# NUMBER,
           "CODE" VARCHAR2(25 BYTE), "WAIT" INTERVAL DAY (2) TO SECOND (6),
        prompt CLOB,
           SUPPLEMENTAL LOG DATA (ALL) COLUMNS
         ) SEGMENT CREATION IMMEDIATE STORAGE(INITIAL 65536) TABLESPACE "USERS"
        /
        ALTER TABLE "SHOP"."ORDERS" MODIFY ("CODE" NOT NULL ENABLE, LINE# NUMBER(3));
        CREATE OR REPLACE FORCE VIEW "SHOP"."V" AS SELECT q'[it's]' FROM dual;
        """;
    assertThat(columns(ddl))
        .containsExactly(
            "ID DECIMAL(38,0)",
            "HUNDREDS DECIMAL(7,0)",
            "LINE# DECIMAL(3,0)",
            "CODE VARCHAR(25)",
            "WAIT INTERVAL",
            "prompt VARCHAR");
  }

  @Test
  void readsRedshiftsScript() {
    String ddl =
        """
        CREATE TABLE IF NOT EXISTS public.orders
        ( id BIGINT NOT NULL DEFAULT "identity"(108, 0, '1,1'::text) ENCODE az64
          ,code character varying(256) ENCODE lzo distkey
          ,PRIMARY KEY (id)
        ) DISTSTYLE KEY SORTKEY (id);
        ALTER TABLE public.orders owner to admin;
        ALTER TABLE public.orders ALTER COLUMN code ENCODE zstd;
        """;
    assertThat(columns(ddl)).containsExactly("id BIGINT", "code VARCHAR(256)");
  }
}
