import { defineConfig } from 'prisma/config';

export default defineConfig({
  schema: 'libs/database/schema',
  migrations: { path: 'libs/database/migrations' },
  datasource: { url: process.env.DATABASE_URL ?? '', shadowDatabaseUrl: process.env.SHADOW_DATABASE_URL },
});
