//! Between Lua's values and JSON.

use mlua::{Error, Lua, Result, Value as LuaValue};
use serde_json::{Map, Value};

/// A table can hold itself, or one table many times over, so what comes out of Lua is measured.
const MAX_BYTES: usize = 256 << 10;
const MAX_DEPTH: usize = 32;

pub(crate) fn to_lua(lua: &Lua, value: &Value) -> Result<LuaValue> {
    Ok(match value {
        Value::Null => LuaValue::Nil,
        Value::Bool(it) => LuaValue::Boolean(*it),
        Value::Number(it) => {
            it.as_i64().map_or(LuaValue::Number(it.as_f64().unwrap_or_default()), LuaValue::Integer)
        }
        Value::String(it) => LuaValue::String(lua.create_string(it)?),
        Value::Array(items) => {
            let table = lua.create_table_with_capacity(items.len(), 0)?;
            items
                .iter()
                .zip(1..)
                .try_for_each(|(item, index)| table.raw_seti(index, to_lua(lua, item)?))?;
            LuaValue::Table(table)
        }
        Value::Object(fields) => {
            let table = lua.create_table_with_capacity(0, fields.len())?;
            fields
                .iter()
                .try_for_each(|(key, field)| table.raw_set(key.as_str(), to_lua(lua, field)?))?;
            LuaValue::Table(table)
        }
    })
}

pub(crate) fn to_json(value: LuaValue) -> Result<Value> {
    convert(value, MAX_DEPTH, &mut { MAX_BYTES })
}

fn convert(value: LuaValue, depth: usize, bytes_left: &mut usize) -> Result<Value> {
    let size = 8 + value.as_string().map_or(0, |text| text.as_bytes().len());
    let left = bytes_left.checked_sub(size).filter(|_| depth > 0);
    *bytes_left = left.ok_or_else(|| Error::runtime("that value is too large, or holds itself"))?;
    Ok(match value {
        LuaValue::Nil => Value::Null,
        LuaValue::Boolean(it) => it.into(),
        LuaValue::Integer(it) => it.into(),
        LuaValue::Number(it) => it.into(),
        LuaValue::String(it) => it.to_string_lossy().into(),
        LuaValue::Table(table) => {
            let mut fields = Vec::new();
            table.for_each(|key, field| {
                fields.push((
                    convert(key, depth - 1, bytes_left)?,
                    convert(field, depth - 1, bytes_left)?,
                ));
                Ok(())
            })?;
            let name = |key: &Value| key.as_str().map_or_else(|| key.to_string(), String::from);
            fields.sort_by_cached_key(|(key, _)| (key.as_i64(), name(key)));
            match fields.iter().zip(1..).all(|((key, _), index)| *key == index) {
                true => fields.into_iter().map(|(_, field)| field).collect(),
                false => fields
                    .into_iter()
                    .map(|(key, field)| (name(&key), field))
                    .collect::<Map<_, _>>()
                    .into(),
            }
        }
        other => {
            return Err(Error::runtime(format!("a {} cannot leave its plugin", other.type_name())));
        }
    })
}
