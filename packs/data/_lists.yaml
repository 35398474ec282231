throwawayNames:
  doc: Regular expressions for a name that shows a database, a volume or a hosted resource to be for tests.
  excuses: true
  patterns: true
  items:
    - (?i)(^|[^a-z])(tests?|testing|testdb|e2e|scratch|throwaway|ephemeral|preview|shadow|pr[-_]?[0-9]+)([^a-z]|$)
    - (?i)(^|[-_])te?mp([-_0-9]|$)|://.*/te?mp/
    - ':memory:|mode=memory'
productionNames:
  doc: Regular expressions for a name that shows its bearer to be in real use.
  patterns: true
  items: ['(?i)(^|[^a-z])(prod|production|prd|live)([^a-z]|$)']
databaseVariables:
  doc: Environment variables that choose a database.
  excuses: true
  items: [DATABASE_URL, PGDATABASE, PGHOST, DB_DATABASE, DB_NAME, RAILS_ENV, DJANGO_SETTINGS_MODULE, MIX_ENV,
    COMPOSE_FILE, COMPOSE_PROJECT_NAME]
databaseAddresses:
  doc: Globs for the variables from which Python or JavaScript code takes the database that its SQL goes to.
  excuses: true
  items: ['*{DATABASE,DB_,POSTGRES,MYSQL}*{URL,URI,HOST,NAME,_DB}', 'PG*{URL,URI,HOST,NAME,_DB}', '*DATABASE']
sqlFields:
  doc: Globs, in lower case, for the fields of a tool's input that hold SQL.
  items: ['*sql*', statement, statements]
queryFields:
  doc: Globs, in lower case, for the fields that hold SQL only in one of `databaseTools`.
  items: [query, queries]
databaseTools:
  doc: Regular expressions for the name of an MCP tool, its server's included, that works on a database.
  patterns: true
  items:
    - (?i)sql|postgres|database|warehouse|(db|dbhub|[^a-z](pg|d1))([^a-z]|$)
    - (?i)supabase|neon|turso|planetscale|cockroach|prisma|oracle|motherduck|timescale
    - (?i)clickhouse|bigquery|snowflake|redshift|databricks|trino|athena
    - (?i)__((run|execute|exec|write|read)[-_]?)?query$
