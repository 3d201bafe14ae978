mod charts;
mod fonts;
mod model_fingerprint;
mod sweep;
