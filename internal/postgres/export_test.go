package postgres

// Migrate lets tests play older and newer builds.
var Migrate = migrate
