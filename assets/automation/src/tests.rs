mod loot;
mod routes;
